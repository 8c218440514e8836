package taskdir

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// listing is a folder's names in order.
type listing []string

func list(dir string) listing {
	names := listNames(dir)
	slices.Sort(names)
	return names
}

var wildcard = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[*?]|\[[^]]*]`) })

// matching returns the names that equal the word or, if it is a glob, that it matches.
func (l listing) matching(word string) (names []string) {
	if _, found := slices.BinarySearch(l, word); found {
		return []string{word}
	}
	if !strings.ContainsAny(word, "*?[") || len(strings.Trim(wildcard().ReplaceAllString(word, ""), ".")) < minLiteral {
		return nil
	}
	for _, name := range l {
		if matched, _ := filepath.Match(word, name); matched {
			names = append(names, name)
		}
	}
	return names
}

// modules returns the names that an import of module could load.
func (l listing) modules(module string) []string {
	var names []string
	for i, _ := slices.BinarySearch(l, module); module != "" && i < len(l) && strings.HasPrefix(l[i], module); i++ {
		if rest := l[i][len(module):]; rest == "" || rest[0] == '.' && slices.Contains(moduleExtensions, extension(rest)) {
			names = append(names, l[i])
		}
	}
	return names
}
