// Package secret keeps credentials out of logs and stored records. It learns
// their values from where users put them, and hides those values wherever they
// turn up again: in a command, an error message or a task's stderr.
package secret

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"streaming/streaming"
	"streaming/streaming/conf"
)

// Mask stands in for a secret.
const Mask = "******"

// minLength is the shortest value that is hidden on its own. A shorter one,
// such as "1", would riddle the text, so it is hidden only after its name.
const minLength = 4

// Masker hides known secrets. It is safe for concurrent use.
type Masker struct {
	replacer func() *strings.Replacer
}

// NewMasker learns the secrets in the properties, in this process's environment
// (which tasks inherit), and in texts: NAME=value settings and command lines.
func NewMasker(c *conf.Conf, texts ...string) *Masker {
	return &Masker{sync.OnceValue(func() *strings.Replacer {
		found := findings{}
		for name, value := range c.All() {
			for _, value := range asTasksSee(c, value) {
				found.setting(name, value)
				found.words(decoded(name, value))
			}
		}
		for _, variable := range os.Environ() {
			found.word(variable)
		}
		for _, text := range texts {
			for _, text := range asTasksSee(c, text) {
				if name, _, _ := strings.Cut(text, "="); !strings.Contains(name, " ") {
					found.word(text) // a value may hold spaces
				}
				found.words(text)
			}
		}
		return found.replacer()
	})}
}

var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[^}$ ]+}`) })

// asTasksSee gives a text as it is and with its references filled in. A job's expansion
// stops at the first that only a task can fill in, and the task's goes on from there.
func asTasksSee(c *conf.Conf, text string) []string {
	if !strings.Contains(text, "${") {
		return []string{text}
	}
	return []string{text, reference().ReplaceAllStringFunc(text, c.Expand)}
}

// Text returns text with each secret replaced by Mask.
func (m *Masker) Text(text string) string {
	if text == "" {
		return ""
	}
	return m.replacer().Replace(text)
}

// Property returns a property's value as it may be shown, a command decoded.
func (m *Masker) Property(name, value string) string {
	if isSecret(name, value) {
		return Mask
	}
	return m.Text(decoded(name, value))
}

// decoded undoes the URL encoding in which properties hold a stage's command.
func decoded(name, value string) string {
	if command, err := url.QueryUnescape(value); err == nil && strings.HasSuffix(name, ".streamprocessor") {
		return command
	}
	return value
}

// findings maps each text to hide to its replacement.
type findings map[string]string

func (f findings) setting(name, value string) {
	if strings.HasSuffix(strings.ToLower(name), "dsn") && !strings.Contains(value, "://") {
		f.login(value, "/")
	}
	if isSecret(name, value) {
		f.add(name+"=", value)
		if user, password, ok := strings.Cut(value, ","); ok && strings.HasSuffix(name, "ugi") {
			f.add(user+",", password)
		}
	}
}

func (f findings) add(lead, value string) {
	value = strings.TrimSpace(value)
	switch {
	case value == "":
	case len(value) < minLength || value == "true" || value == "false":
		f.spellings(lead+value, lead+Mask)
	default:
		f.spellings(value, Mask)
		f.spellings(lead+value, lead+Mask) // or a short guess at this value would match first
		// A private key may be printed, or cut off, line by line.
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); len(line) >= minLength {
				f[line] = Mask
			}
		}
		// Each task fills in its own references, so only what lies between them recurs.
		if strings.Contains(value, "${") {
			for _, fixed := range reference().Split(value, -1) {
				if len(fixed) >= minLength {
					f.spellings(fixed, Mask)
				}
			}
		}
	}
}

// spellings adds text as it is, as a URL encodes it, and as a shell line or a message quotes it.
func (f findings) spellings(text, replacement string) {
	f[text] = replacement
	f[url.QueryEscape(text)] = replacement
	f[strings.ReplaceAll(text, "'", `'\''`)] = replacement
	quoted := strconv.Quote(text)
	f[quoted[1:len(quoted)-1]] = replacement
}

// words looks through a command line for --password=x, --password x, Bearer x and URLs.
func (f findings) words(line string) {
	if !strings.ContainsAny(line, " =@:") {
		return
	}
	f.embedded(line)
	words, err := streaming.SplitWords(line)
	if err != nil {
		words = strings.Fields(line)
	}
	f.logins(words)
	for i, word := range words {
		f.word(word)
		if word != line && strings.Contains(word, " ") {
			f.words(word) // the script of sh -c, or an HTTP header
		}
		if i == 0 || strings.HasPrefix(word, "-") {
			continue
		}
		before := words[i-1]
		if before == "Bearer" || strings.HasPrefix(before, "-") && !strings.Contains(before, "=") && isSecret(before, word) {
			f.add(before+" ", word)
		}
	}
}

func (f findings) word(word string) {
	if name, value, ok := strings.Cut(word, "="); ok && !strings.Contains(name, " ") && !strings.Contains(name, "://") {
		f.setting(name, value)
		f.list(word, ",") // as in mapreduce.map.env
	}
	if _, address, ok := strings.Cut(word, "://"); ok {
		_, query, _ := strings.Cut(address, "?")
		f.list(query, "&")
	}
	f.embedded(word)
	f.address(word)
}

// list takes each value whole, where embedded has to guess its end.
func (f findings) list(settings, separator string) {
	for item := range strings.SplitSeq(settings, separator) {
		name, value, _ := strings.Cut(item, "=")
		f.setting(name, value)
	}
}

func (f findings) replacer() *strings.Replacer {
	var pairs []string
	// Longest first, or a secret that starts with another would be half hidden.
	for _, text := range slices.SortedFunc(maps.Keys(f), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, text, f[text])
	}
	return strings.NewReplacer(pairs...)
}
