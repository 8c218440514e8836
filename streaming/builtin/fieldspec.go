package builtin

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"streaming/streaming/javaregex"
)

// maxSelectedFields bounds what the ranges in one field list may expand to.
const maxSelectedFields = 1 << 16

// fieldSpec is a parsed "KEY FIELDS:VALUE FIELDS", such as "4,0-1:2,6-".
type fieldSpec struct {
	key, value fieldList
	separator  []byte
	pattern    *javaregex.Pattern // nil if the separator matches only itself
}

// fieldList names fields by number from 0, and then all from rest on, unless that is -1.
type fieldList struct {
	numbers []int
	rest    int
}

func (l fieldList) empty() bool { return len(l.numbers) == 0 && l.rest < 0 }

func parseFieldSpec(text, separator string) (*fieldSpec, error) {
	s := &fieldSpec{separator: []byte(separator)}
	halves := strings.Split(text+":", ":")
	var err error
	if s.key, err = parseFieldList(halves[0]); err == nil {
		s.value, err = parseFieldList(halves[1])
	}
	if err != nil {
		return nil, fmt.Errorf("bad field selection %q: %w; the form is KEY FIELDS:VALUE FIELDS, as in 4,0-1:2,6-", text, err)
	}
	s.key.rest = -1 // Hadoop ignores an open range in the key
	// Hadoop splits with the separator as a regular expression, and joins with it as text.
	if separator == "" || regexp.QuoteMeta(separator) != separator {
		if s.pattern, err = javaregex.Compile(separator); err != nil {
			return nil, fmt.Errorf("the field separator is read as %w", err)
		}
	}
	return s, nil
}

func parseFieldList(text string) (fieldList, error) {
	list := fieldList{rest: -1}
	for item := range strings.SplitSeq(text, ",") {
		if item == "" {
			continue
		}
		fromText, toText, isRange := strings.Cut(item, "-")
		if !isRange {
			toText = fromText
		} else if fromText == "" {
			fromText = "0"
		}
		from, err := strconv.Atoi(fromText)
		to := from
		if err == nil && toText != "" {
			to, err = strconv.Atoi(toText)
		}
		switch {
		case err != nil:
			return list, fmt.Errorf("%q is not a field number or a range", item)
		case toText == "":
			list.rest = from
		case to >= from && to-from >= maxSelectedFields-len(list.numbers):
			return list, fmt.Errorf("it names more than %d fields", maxSelectedFields)
		case to >= from:
			for i := range to - from + 1 {
				list.numbers = append(list.numbers, from+i)
			}
		}
	}
	return list, nil
}

// split is Java's String.split, which drops empty fields from the end.
func (s *fieldSpec) split(fields [][]byte, line []byte) (_ [][]byte, err error) {
	if s.pattern == nil {
		for field := range bytes.SplitSeq(line, s.separator) {
			fields = append(fields, field)
		}
	} else if fields, err = s.pattern.Split(fields, line); err != nil {
		return nil, err
	}
	for len(line) > 0 && len(fields) > 0 && len(fields[len(fields)-1]) == 0 {
		fields = fields[:len(fields)-1]
	}
	return fields, nil
}

// join overwrites dst with the listed fields. Like Hadoop, it puts the separator after each
// and then drops one UTF-16 unit, so a longer separator leaves its start behind.
func (s *fieldSpec) join(dst []byte, list fieldList, fields [][]byte) []byte {
	dst = dst[:0]
	for _, i := range list.numbers {
		if i < len(fields) {
			dst = append(dst, fields[i]...)
		}
		dst = append(dst, s.separator...)
	}
	if list.rest >= 0 {
		for _, field := range fields[min(list.rest, len(fields)):] {
			dst = append(append(dst, field...), s.separator...)
		}
	}
	last, size := utf8.DecodeLastRune(dst)
	dst = dst[:len(dst)-size]
	if utf16.RuneLen(last) == 2 {
		dst = append(dst, '?') // how Java encodes half a surrogate pair
	}
	return dst
}
