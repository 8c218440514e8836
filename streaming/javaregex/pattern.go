// Package javaregex runs Java's regular expressions on Go's engine. Where the two
// could disagree, on a construct or on a text, it returns an error and never guesses.
package javaregex

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Pattern is a compiled expression for texts of valid UTF-8. Goroutines may share one.
type Pattern struct {
	anywhere, whole *regexp.Regexp
	// afterByte first takes a byte, so that ^ and \b see what comes before a search
	// that starts inside the text. It is nil if the expression has neither.
	afterByte *regexp.Regexp
	anchors
}

// Compile translates an expression in the syntax of java.util.regex.
func Compile(expression string) (*Pattern, error) {
	p, err := compile(expression)
	if err != nil {
		return nil, fmt.Errorf("the regular expression %s: %w", expression, err)
	}
	return p, nil
}

func compile(expression string) (*Pattern, error) {
	translated, used, err := translate(expression)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(translated, syntax.Perl)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, errors.New(invalid.Code.String()) // its text is the translation, which the user never wrote
	}
	if repeatsEmpty(tree) {
		return nil, unsupported("a repeated group that can match nothing")
	}
	p := &Pattern{anchors: used}
	if p.anywhere, err = regexp.Compile(translated); err == nil {
		p.whole, err = regexp.Compile(`^(?:` + translated + `)$`)
	}
	if err == nil && (used.start || used.word) {
		p.afterByte, err = regexp.Compile(`(?s:.)(` + translated + `)`)
	}
	return p, err
}

// repeatsEmpty finds loops such as (a*)*, which the two engines leave at different times.
func repeatsEmpty(re *syntax.Regexp) bool {
	loops := re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max != 1
	return loops && matchesEmpty(re.Sub[0]) || slices.ContainsFunc(re.Sub, repeatsEmpty)
}

func matchesEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !matchesEmpty(sub) })
	case syntax.OpRepeat:
		return re.Min == 0 || matchesEmpty(re.Sub[0])
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, matchesEmpty)
	default:
		return true
	}
}

// Groups counts the capturing groups.
func (p *Pattern) Groups() int { return p.anywhere.NumSubexp() }

// Matches reports whether the whole text matches.
func (p *Pattern) Matches(text []byte) (bool, error) {
	err := p.check(text)
	return err == nil && p.whole.Match(text), err
}

// FindAll calls found with one group of each match.
func (p *Pattern) FindAll(text []byte, group int, found func([]byte) error) error {
	if err := p.check(text); err != nil {
		return err
	}
	for match, origin := range p.all(text) {
		if match[2*group] < 0 {
			return fmt.Errorf("group %d takes no part in a match in %.80q", group, text)
		}
		if err := found(text[origin+match[2*group] : origin+match[2*group+1]]); err != nil {
			return err
		}
		if next, _ := utf8.DecodeRune(text[origin+match[1]:]); match[0] == match[1] && utf16.RuneLen(next) == 2 {
			return ambiguous("an empty match before a character that Java stores in two halves", text)
		}
	}
	return nil
}

// Split appends the fields between the matches, as Pattern.split does with a negative
// limit. Unlike Java, it never cuts a character in two.
func (p *Pattern) Split(fields [][]byte, text []byte) ([][]byte, error) {
	if err := p.check(text); err != nil {
		return nil, err
	}
	from := 0
	for match, origin := range p.all(text) {
		if end := origin + match[1]; end > 0 {
			fields, from = append(fields, text[from:origin+match[0]]), end
		}
	}
	return append(fields, text[from:]), nil
}

// all yields what find gives for each match. Unlike Go, Java finds an empty match right
// after another match.
func (p *Pattern) all(text []byte) iter.Seq2[[]int, int] {
	return func(yield func([]int, int) bool) {
		for from := 0; from <= len(text); {
			match, origin := p.find(text, from)
			if match == nil || !yield(match, origin) {
				return
			}
			if from = origin + match[1]; match[0] == match[1] {
				_, size := utf8.DecodeRune(text[from:])
				from += max(size, 1)
			}
		}
	}
}

// find gives the bounds of the next match and of its groups, counted from origin.
func (p *Pattern) find(text []byte, from int) (match []int, origin int) {
	if from == 0 || p.afterByte == nil {
		return p.anywhere.FindSubmatchIndex(text[from:]), from
	}
	if match = p.afterByte.FindSubmatchIndex(text[from-1:]); match == nil {
		return nil, 0
	}
	return match[2:], from - 1
}

// check refuses the texts in which an anchor lies elsewhere for Java.
func (p *Pattern) check(text []byte) error {
	if last, _ := utf8.DecodeLastRune(text); p.end && strings.ContainsRune(lineEnds, last) {
		return ambiguous("$ before a final line end", text)
	}
	if p.word && bytes.ContainsFunc(text, isWideWordCharacter) {
		return ambiguous(`\b among letters that are not ASCII`, text)
	}
	return nil
}

func isWideWordCharacter(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.L, unicode.Nd, unicode.Mn)
}

// ErrNeedsJava is wrapped by the errors for what is valid in Java and has no equal in Go.
var ErrNeedsJava = errors.New("needs Java's engine; use a program such as grep -oP, or run the job in a JVM with -D streaming.engine=java")

func unsupported(construct string) error { return fmt.Errorf("%s %w", construct, ErrNeedsJava) }

func ambiguous(construct string, text []byte) error {
	return unsupported(fmt.Sprintf("%s, as in %.80q,", construct, text))
}
