package javaregex

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A set, in this file, is what Go writes between [ and ].

// class translates what follows a [.
func (t *translator) class() string {
	text := "["
	if t.take("^") {
		text += "^"
	}
	for first := true; t.err == nil && (first || !t.take("]")); first = false {
		switch {
		case t.take("["):
			t.fail(unsupported("a class inside a class"))
		case t.take("&&"):
			t.fail(unsupported("the intersection &&"))
		default:
			text += t.member()
		}
	}
	return text + "]"
}

func (t *translator) member() string {
	low, set := t.character()
	if set != "" {
		return set
	}
	high := low
	if !strings.HasPrefix(t.rest, "-]") && !strings.HasPrefix(t.rest, "-[") && t.take("-") {
		if high, set = t.character(); set != "" || high < low {
			t.fail(errors.New("invalid character class range"))
		}
	}
	return t.span(low, high)
}

// span is the set of the characters from low to high, under the flags in force.
func (t *translator) span(low, high rune) string {
	set := spell(low) + "-" + spell(high)
	for r := max(low, 'A'); t.ignoreCase && r <= min(high, 'z'); r++ {
		if unicode.IsLetter(r) {
			set += spell(r ^ ('a' - 'A'))
		}
	}
	return set
}

// character takes one character, or an escape that stands for a set.
func (t *translator) character() (r rune, set string) {
	if !t.take(`\`) {
		return t.next(), ""
	}
	r = t.next()
	if i := strings.IndexRune("tnrfae", r); i >= 0 {
		return rune("\t\n\r\f\a\x1b"[i]), ""
	}
	switch r {
	case 'd', 'D', 'w', 'W':
		return 0, `\` + string(r)
	case 's':
		return 0, "[:space:]" // Go's \s lacks the vertical tab
	case 'S':
		return 0, "[:^space:]"
	case 'h':
		return 0, " \t\u00a0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000"
	case 'p', 'P':
		return 0, t.property(r == 'P')
	case 'c':
		return t.next() ^ '@', ""
	case '0':
		return t.octal(), ""
	case 'u':
		return t.hexadecimal(string([]rune{t.next(), t.next(), t.next(), t.next()})), ""
	case 'x':
		if t.take("{") {
			return t.hexadecimal(t.until("}")), ""
		}
		return t.hexadecimal(string([]rune{t.next(), t.next()})), ""
	}
	if r == 'k' || r >= '1' && r <= '9' {
		t.fail(unsupported(`the backreference \` + string(r)))
	} else if r <= unicode.MaxASCII && unicode.IsLetter(r) {
		t.fail(unsupported(`the escape \` + string(r)))
	}
	return r, ""
}

func (t *translator) hexadecimal(digits string) rune {
	n, err := strconv.ParseUint(digits, 16, 31)
	if err != nil {
		t.fail(fmt.Errorf("%q is not hexadecimal", digits))
	} else if utf16.IsSurrogate(rune(n)) {
		t.fail(unsupported("the surrogate " + digits))
	}
	return rune(n)
}

// octal takes the most digits, up to three, that make a byte.
func (t *translator) octal() rune {
	for size := min(3, len(t.rest)); size > 0; size-- {
		if n, err := strconv.ParseUint(t.rest[:size], 8, 8); err == nil {
			t.rest = t.rest[size:]
			return rune(n)
		}
	}
	t.fail(errors.New(`\0 must be followed by octal digits`))
	return 0
}

var posixClasses = []string{"Lower", "Upper", "ASCII", "Alpha", "Digit", "Alnum", "Punct", "Graph", "Print", "Blank", "Cntrl", "XDigit", "Space"}

// property translates what follows \p or \P.
func (t *translator) property(negated bool) string {
	var name, not string
	if t.take("{") {
		name = t.until("}")
	} else {
		name = string(t.next())
	}
	if negated {
		not = "^"
	}
	bare, prefixed := strings.CutPrefix(name, "Is")
	switch {
	case t.ignoreCase && slices.Contains([]string{"Lower", "Upper", "Ll", "Lu", "Lt"}, bare): // Java's versions disagree
		name += "} under (?i)"
	case slices.Contains(posixClasses, name):
		return "[:" + not + strings.ToLower(name) + ":]"
	case unicode.Categories[bare] != nil, prefixed && unicode.Scripts[bare] != nil:
		return `\p{` + not + bare + "}"
	default:
		name += "}"
	}
	t.fail(unsupported(`the class \p{` + name))
	return ""
}
