//go:build integration

package differential

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"streaming/streaming/javaregex"
)

func (d dice) expression(depth int) string {
	var text strings.Builder
	for range 1 + d.IntN(3) {
		switch {
		case depth > 0 && d.oneIn(3):
			text.WriteString(d.pick("(", "(?:", "(?i:", "(?s-i:") + d.expression(depth-1) + ")")
		case d.oneIn(4):
			text.WriteString(d.pick("[", "[^") + d.pick("", "", "]", "-") + d.character() + d.pick("", "a-k", "Z-a", "-", "^", "&") + d.character() + "]")
		case d.oneIn(4):
			text.WriteString(d.pick("^", "$", `\b`, `\A`, `\z`, `\Z`, "(?i)", "(?s)", "|", "|"))
			continue
		default:
			text.WriteString(d.character())
		}
		text.WriteString(d.pick("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,02}", "{1,}?"))
	}
	return text.String()
}

func (d dice) character() string {
	return d.pick("a", "a", "b", "K", "é", "😀", " ", ".", ".", "}", `\.`, `\-`, `\s`, `\S`, `\w`, `\W`, `\d`, `\h`, `\n`, `\cJ`,
		`\x41`, `\u00c9`, `\0141`, `\Qa.\E`, `\p{Alpha}`, `\P{Punct}`, `\pL`, `\p{Lu}`, `\P{IsLatin}`)
}

func TestRegularExpressionsAgreeWithJava(t *testing.T) {
	h, d := startHadoop(t), dice{rand.New(rand.NewPCG(*seed, 0))}
	for range 100 * *jobs {
		expression, text := d.expression(2), ""
		for range d.IntN(8) {
			text += d.pick("a", "a", "a", "b", "A", "k", "\u212a", "é", "É", "😀", "7", "_", " ", ".", "-", "]", "\v", "\n", "\u0085")
		}
		got, err := findAll(expression, text)
		if want := h.do(t, "find", expression, text); got != want && want != "invalid" && !errors.Is(err, javaregex.ErrNeedsJava) {
			t.Errorf("%s in %q: got %s (%v), want %s", expression, text, got, err, want)
		}
	}
}

// findAll answers as the driver's find does.
func findAll(expression, text string) (string, error) {
	pattern, err := javaregex.Compile(expression)
	if err != nil {
		return "invalid", err
	}
	whole, err := pattern.Matches([]byte(text))
	if err != nil {
		return "", err
	}
	found := fmt.Sprint(whole)
	err = pattern.FindAll([]byte(text), 0, func(match []byte) error {
		found += fmt.Sprintf(",% x", match)
		return nil
	})
	return found, err
}
