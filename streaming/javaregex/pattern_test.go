package javaregex

import (
	"errors"
	"strings"
	"testing"
)

func findAll(expression, text string) (found string, err error) {
	pattern, err := Compile(expression)
	if err != nil {
		return "", err
	}
	err = pattern.FindAll([]byte(text), pattern.Groups(), func(match []byte) error {
		found += "<" + string(match) + ">"
		return nil
	})
	return found, err
}

func TestMatchesAreJavasWhereGosDiffer(t *testing.T) {
	for _, c := range []struct{ expression, text, want string }{
		{`a*`, "baaa", "<><aaa><>"},
		{`\s`, "a\vb", "<\v>"},
		{`.+`, "a\u0085b\rc", "<a><b><c>"},
		{`(?i)[ké]`, "K\u212aÉé", "<K><é>"},
		{`(?:(?i)a)a`, "AA Aa", "<Aa>"},
		{`^a|\bb`, "aab bb", "<a><b>"},
		{`a{02}`, "aaa", "<aa>"},
		{`\Q[a\E+`, "[aa", "<[aa>"},
		{`(?<name>\p{Alpha})\u0031\061`, "é11 z11", "<z>"},
	} {
		if got, err := findAll(c.expression, c.text); got != c.want || err != nil {
			t.Errorf("%s in %q: got %q, %v; want %q", c.expression, c.text, got, err, c.want)
		}
	}
}

func TestWhatNeedsJavaIsNamed(t *testing.T) {
	for expression, want := range map[string]string{
		`a(?=b)`: "lookahead", `(?<!a)b`: "lookbehind", `(?>a)`: "atomic", `a*+`: "possessive", `(a)\1`: "backreference",
		`[a[b]]`: "inside a class", `[a&&b]`: "&&", `(?m)^a`: "(?m)", `\G`: `\G`, `\p{InGreek}`: "InGreek",
		`(a*)*`: "can match nothing", `a{1001}`: "1000", `\bx`: "not ASCII", `x$`: "final line end", `x*`: "two halves",
	} {
		if _, err := findAll(expression, "é😀\n"); !errors.Is(err, ErrNeedsJava) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expression, err, want)
		}
	}
}

func TestMistakesAreNotBlamedOnGo(t *testing.T) {
	for _, expression := range []string{`(a`, `a)`, `[a`, `*a`, `a{x}`, `a\`, `[b-a]`, `\xg1`, `(a)|b`} {
		if _, err := findAll(expression, "b"); err == nil || errors.Is(err, ErrNeedsJava) {
			t.Errorf("%s: got %v", expression, err)
		}
	}
}
