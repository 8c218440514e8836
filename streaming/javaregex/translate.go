package javaregex

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// lineEnds are the characters that Java's dot does not match.
const lineEnds = "\n\r\u0085\u2028\u2029"

// anchors says which of ^, $ and \b an expression has.
type anchors struct{ start, end, word bool }

type flags struct{ ignoreCase, dotAll bool }

// translator rewrites an expression in Go's syntax. It applies the flags itself, because
// Java ignores the case of ASCII letters only. It keeps its first error.
type translator struct {
	rest  string
	out   strings.Builder
	err   error
	used  anchors
	outer []flags // to restore as each open group ends
	flags
}

func translate(expression string) (string, anchors, error) {
	t := &translator{rest: unquote(expression)}
	for t.rest != "" && t.err == nil {
		t.out.WriteString(t.token())
	}
	return t.out.String(), t.used, t.err
}

// unquote spells out the characters between \Q and \E.
func unquote(expression string) string {
	var plain strings.Builder
	for {
		before, after, _ := strings.Cut(expression, `\`)
		if after == "" {
			return plain.String() + expression
		}
		if after[0] != 'Q' {
			plain.WriteString(before + `\` + after[:1])
			expression = after[1:]
			continue
		}
		plain.WriteString(before)
		var quoted string
		quoted, expression, _ = strings.Cut(after[1:], `\E`)
		for _, r := range quoted {
			plain.WriteString(spell(r))
		}
	}
}

func spell(r rune) string { return fmt.Sprintf(`\x{%x}`, r) }

func (t *translator) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *translator) take(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) next() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	if size == 0 {
		t.fail(errors.New("it ends too early"))
	}
	t.rest = t.rest[size:]
	return r
}

// until takes the text up to a closing mark, and the mark.
func (t *translator) until(mark string) string {
	text, rest, found := strings.Cut(t.rest, mark)
	if t.rest = rest; !found {
		t.fail(errors.New("missing closing " + mark))
	}
	return text
}

func (t *translator) token() string {
	switch {
	case t.take("^"), t.take(`\A`):
		t.used.start = true
		return "^"
	case t.take("$"), t.take(`\Z`):
		t.used.end = true
		return "$"
	case t.take(`\z`):
		return "$"
	case t.take(`\b{`):
		t.fail(unsupported(`\b{`))
		return ""
	case t.take(`\b`):
		t.used.word = true
		return `\b`
	case t.take("|"):
		return "|"
	case t.take("."):
		if t.dotAll {
			return `(?s:.)`
		}
		return "[^" + lineEnds + "]"
	case t.take("("):
		return t.openGroup()
	case t.take(")"):
		return t.closeGroup()
	case t.take("["):
		return t.class()
	case t.take("{"):
		return t.quantifier(t.bounds())
	case strings.ContainsAny(t.rest[:1], "*+?"):
		return t.quantifier(string(t.next()))
	}
	r, set := t.character()
	if set == "" {
		set = t.span(r, r)
	}
	return "[" + set + "]"
}

func (t *translator) quantifier(text string) string {
	if t.take("+") {
		t.fail(unsupported("the possessive quantifier " + text + "+"))
	}
	return text
}

// bounds rewrites {2,05}, which Go would take for plain text.
func (t *translator) bounds() string {
	const mostRepeats = 1000 // in Go
	text := t.until("}")
	numbers := strings.SplitN(text, ",", 2)
	for i, number := range numbers {
		switch n, err := strconv.ParseUint(number, 10, 31); {
		case i == 1 && number == "":
		case err != nil:
			t.fail(fmt.Errorf(`{%s} is no count of repeats; a plain brace is \{`, text))
		case n > mostRepeats:
			t.fail(unsupported(fmt.Sprintf("a count of over %d repeats", mostRepeats)))
		default:
			numbers[i] = strconv.FormatUint(n, 10)
		}
	}
	return "{" + strings.Join(numbers, ",") + "}"
}

func (t *translator) openGroup() string {
	t.outer = append(t.outer, t.flags)
	switch {
	case !t.take("?"):
	case t.take("="), t.take("!"):
		t.fail(unsupported("lookahead"))
	case t.take("<="), t.take("<!"):
		t.fail(unsupported("lookbehind"))
	case t.take(">"):
		t.fail(unsupported("an atomic group"))
	case t.take("<"):
		t.until(">") // a named group has a number too
	default:
		return t.setFlags()
	}
	return "("
}

func (t *translator) setFlags() string {
	for on := true; t.err == nil; {
		switch flag := t.next(); flag {
		case ':':
			return "(?:"
		case ')':
			t.outer = t.outer[:len(t.outer)-1]
			return "(?:)"
		case '-':
			on = false
		case 'i':
			t.ignoreCase = on
		case 's':
			t.dotAll = on
		default:
			t.fail(unsupported(fmt.Sprintf("the flag (?%c)", flag)))
		}
	}
	return ""
}

func (t *translator) closeGroup() string {
	if last := len(t.outer) - 1; last >= 0 {
		t.flags, t.outer = t.outer[last], t.outer[:last]
	}
	return ")"
}
