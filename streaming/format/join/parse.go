// Package join is the map-side join of Hadoop's CompositeInputFormat: a merge of sorted tables.
package join

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const maxDepth = 100

// Operation says what an expression does with its operands.
type Operation string

// The operations.
const (
	Read     Operation = "tbl"
	Inner    Operation = "inner"    // tuples for the keys that all operands have
	Outer    Operation = "outer"    // tuples for every key
	Override Operation = "override" // the values of the last operand that has the key
)

// Expression is a table, or a join of other expressions.
type Expression struct {
	Operation Operation
	Operands  []*Expression
	Table     int // of Read: its place among the tables, from the left
}

// MakesTuples reports whether values may be tuples, which are yielded as Java prints them.
func (e *Expression) MakesTuples() bool {
	if e.Operation == Override {
		return e.Operands[0].MakesTuples() // Hadoop wants one class of all operands
	}
	return e.Operation != Read
}

// Source is the two arguments of a tbl.
type Source struct{ Class, Paths string }

// ErrUnknownOperation is for a name that a Java class might define.
var ErrUnknownOperation = errors.New("the operations are inner, outer, override and tbl")

const quotedText = `"(?:[^"\\]|\\.)*"`

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(` + quotedText + `|[\pL\d_$.]+|[(),])?\s*`)
})

type parser struct {
	rest    string
	sources []Source
}

// Parse reads an expression such as inner(tbl(CLASS,"a"),tbl(CLASS,"b")).
func Parse(text string) (*Expression, []Source, error) {
	p := parser{rest: text}
	e, err := p.expression(0)
	if err == nil && p.rest != "" {
		err = p.expected("the end")
	}
	return e, p.sources, err
}

// ReplacePaths changes the paths of each table, also in an expression that Parse does not know.
func ReplacePaths(text string, replace func(paths string) string) string {
	return regexp.MustCompile(quotedText).ReplaceAllStringFunc(text, func(quoted string) string {
		paths, err := strconv.Unquote(quoted)
		if err != nil {
			return quoted
		}
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(replace(paths)) + `"`
	})
}

// take returns the next token if it is a wanted one, and otherwise nothing.
func (p *parser) take(wanted func(string) bool) string {
	match := token().FindStringSubmatch(p.rest)
	if match[1] == "" || !wanted(match[1]) {
		return ""
	}
	p.rest = p.rest[len(match[0]):]
	return match[1]
}

func (p *parser) skip(mark string) bool {
	return p.take(func(t string) bool { return t == mark }) != ""
}

func isName(token string) bool   { return !strings.ContainsAny(token, `"(),`) }
func isQuoted(token string) bool { return token[0] == '"' }

func (p *parser) expected(what string) error {
	return fmt.Errorf(`expected %s at %.40q; the form is inner(tbl(CLASS,"PATH"),tbl(CLASS,"PATH"))`, what, p.rest)
}

func (p *parser) expression(depth int) (*Expression, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("joins are nested more than %d deep", maxDepth)
	}
	e := &Expression{Operation: Operation(p.take(isName))}
	if e.Operation == "" || !p.skip("(") {
		return nil, p.expected("an operation and (")
	}
	switch e.Operation {
	case Read:
		e.Table = len(p.sources)
		return e, p.source()
	case Inner, Outer, Override:
	default:
		return nil, fmt.Errorf("%.40q is unknown: %w", e.Operation, ErrUnknownOperation)
	}
	for {
		operand, err := p.expression(depth + 1)
		if err != nil {
			return nil, err
		}
		e.Operands = append(e.Operands, operand)
		more := p.skip(",")
		if p.skip(")") {
			return e, nil
		}
		if !more {
			return nil, p.expected(", or )")
		}
	}
}

func (p *parser) source() error {
	class := p.take(isName)
	if class == "" || !p.skip(",") {
		return p.expected("an input format and a comma")
	}
	paths, err := strconv.Unquote(p.take(isQuoted))
	if err != nil || paths == "" {
		return p.expected("a path in double quotes, which a shell must not remove,")
	}
	if !p.skip(")") {
		return p.expected(")")
	}
	p.sources = append(p.sources, Source{class, paths})
	return nil
}
