package taskdir

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/google/shlex"
)

// mentions are the words of a text that could name a file. The reading is generous
// and knows no grammar: a word counts only if such a file turns out to exist.
type mentions struct {
	paths   []string // may be globs
	guesses []string // globs for names that the program completes
	modules []string // names that lack their extension
	written []string // paths that seem to be overwritten
	used    []string // paths that are named in any other way
}

var (
	importWords      = []string{"import", "import_module", "__import__", "from", "require", "require_relative", "use"}
	moduleExtensions = []string{".py", ".pyc", ".so", ".pm", ".rb", ".js", ".mjs", ".cjs", ".json", ".lua"}
	// In these languages a bare word is a variable; in a shell it may be a file.
	quotingExtensions = []string{".py", ".pl", ".pm", ".rb", ".js", ".mjs", ".cjs", ".lua", ".awk", ".php", ".r", ".jl"}
	shellExtensions   = []string{".sh", ".bash", ".zsh", ".tcl"}
)

// placeholder is a part of a name that a program fills in, as in "stop_%s.txt" or f"stop_{language}.txt".
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[0-9]*[sd]|[$#]?\{[\w.:]*}|\$\w+`) })

// A glob with fewer plain characters is arithmetic or a regular expression.
const minLiteral = 2

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func isSourceName(name string) bool {
	return slices.Contains(quotingExtensions, extension(name)) || slices.Contains(shellExtensions, extension(name))
}

func commandMentions(argv []string) (m mentions) {
	for i, word := range argv {
		m.paths = append(m.paths, word)
		m.read(word, true)
		if len(word) > 2 && word[0] == '-' { // -fm.awk, -Ilib, -MHelpers
			m.paths, m.modules = append(m.paths, word[2:]), append(m.modules, word[2:])
		}
		if i > 0 && argv[i-1] == "-m" {
			m.addModule(word)
		}
	}
	return m
}

func scriptMentions(name string, s script) (m mentions) {
	launcher := strings.Join(s.launcher(), " ")
	m.read(string(s.text), s.isShell(name))
	if strings.HasSuffix(extension(name), "js") || strings.Contains(launcher, "node") {
		m.paths = append(m.paths, "node_modules", "package.json")
	}
	if interpreter := s.shebang(); interpreter != nil && !filepath.IsAbs(interpreter[0]) {
		m.paths = append(m.paths, interpreter[0])
	}
	return m
}

func (m *mentions) read(text string, shell bool) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		m.readWrites(line)
		if shell && strings.Contains(line, `\ `) {
			words, _ := shlex.Split(line) // an unclosed quote still gives the words before it
			for _, word := range words {
				m.paths = append(m.paths, strings.Trim(word, "<>;|&()"))
			}
		}
		loop := containsAny(line, "for ", "case ")
		importing, previous := false, ""
		for i, part := range strings.Split(strings.ReplaceAll(line, `"`, "'"), "'") {
			quoted := i%2 == 1
			if quoted {
				m.paths = append(m.paths, part) // a name may hold spaces
				if glob := placeholder().ReplaceAllString(part, "*"); glob != part {
					m.guess(glob)
				}
			}
			for _, word := range pathWords(part) {
				if quoted || strings.ContainsAny(word, "./") || shell && (word != "in" || !loop) {
					m.paths = append(m.paths, word)
					if strings.HasSuffix(word, "_") || strings.HasSuffix(word, "-") {
						m.guess(word + "*") // as in "stop_" + language
					}
				}
				if importing || previous == "-m" {
					m.addModule(word)
				}
				if word == "java" {
					m.paths = append(m.paths, "*.class")
				}
				importing = importing || slices.Contains(importWords, word[strings.LastIndexByte(word, '.')+1:])
				previous = word
			}
		}
	}
}

// guess takes a glob that tells more than an extension.
func (m *mentions) guess(glob string) {
	if len(strings.Trim(strings.TrimSuffix(glob, filepath.Ext(glob)), "*._-")) >= minLiteral {
		m.guesses = append(m.guesses, filepath.Clean(glob))
	}
}

func (m *mentions) readWrites(line string) {
	writes := map[string]int{}
	for _, path := range overwritten(line) {
		m.written = append(m.written, path)
		writes[path]++
	}
	for _, word := range pathWords(line) {
		if writes[word] > 0 {
			writes[word]--
		} else {
			m.used = append(m.used, word)
		}
	}
}

// overwritten returns the words that follow a > or come before an opening mode of "w".
func overwritten(line string) (paths []string) {
	line = strings.ReplaceAll(line, `"`, "'")
	for _, after := range strings.Split(line, ">")[1:] {
		words := pathWords(after)
		paths = append(paths, words[:min(len(words), 1)]...)
	}
	if words := pathWords(strings.ReplaceAll(line, "mode=", "")); containsAny(line, "'w'", "'wb'", "'wt'", "'w+'") {
		for i := 1; i < len(words); i++ {
			if slices.Contains([]string{"w", "wb", "wt"}, words[i]) {
				paths = append(paths, words[i-1])
			}
		}
	}
	return paths
}

func (m *mentions) addModule(word string) {
	if !strings.Contains(word, "/") {
		word, _, _ = strings.Cut(strings.TrimLeft(word, "."), ".") // the package of package.module
	}
	m.modules = append(m.modules, word)
}

// pathWords splits text at all that is rare in a file name, and drops $variables.
func pathWords(text string) []string {
	words := strings.FieldsFunc(strings.ReplaceAll(text, "$", " $"), func(c rune) bool {
		return c < unicode.MaxASCII && !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-./*$", c)
	})
	for i, word := range words {
		if word[0] == '$' {
			_, words[i], _ = strings.Cut(word, "/")
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

func addIdentifiers(set map[string]bool, code string) {
	for word := range strings.FieldsFuncSeq(code, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
		set[word] = true
	}
}
