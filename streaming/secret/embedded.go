package secret

import (
	"strings"
	"unicode"
)

// maxEmbedded bounds the search for a value's end, so that a long text is read in linear time.
const maxEmbedded = 4 << 10

// embedded finds settings inside a longer value: a connection string, JVM options,
// JSON or an HTTP header.
func (f findings) embedded(text string) {
	for i := range len(text) {
		if text[i] != '=' && text[i] != ':' {
			continue
		}
		before, after := text[:i], text[i+1:min(len(text), i+maxEmbedded)]
		name := strings.TrimRight(before, `"' `)
		if text[i] == ':' && len(name) == len(before) && !strings.HasPrefix(after, " ") {
			continue // a search path or a port
		}
		name = name[len(strings.TrimRightFunc(name, isNameRune)):]
		value, ends := strings.TrimLeft(after, " "), "\"'\n,;& }"
		switch {
		case value == "" || value[0] == '$':
			continue
		case value[0] == '"' || value[0] == '\'':
			value, ends = value[1:], value[:1]
		case text[i] == ':':
			ends = "\"'\n,}" // "Basic CREDENTIAL" is one value
		}
		if end := strings.IndexAny(value, ends); end >= 0 {
			value = value[:end]
		}
		if isSecret(name, value) {
			f.add(text[strings.LastIndex(before, name):i+1], value)
		}
	}
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.' || r == '-'
}

// address finds the password in SCHEME://USER:PASSWORD@HOST, and in Oracle's USER/PASSWORD@HOST.
func (f findings) address(word string) {
	if _, rest, ok := strings.Cut(word, "jdbc:oracle:"); ok {
		_, login, _ := strings.Cut(rest, ":")
		f.login(login, "/")
	} else if _, rest, ok := strings.Cut(word, "://"); ok {
		f.login(rest[:strings.IndexAny(rest+"/", "/?")], ":")
	}
}
