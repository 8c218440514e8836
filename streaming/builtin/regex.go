package builtin

import (
	"fmt"

	"streaming/streaming/javaregex"
	"streaming/streaming/record"
)

// RegexMapper emits one group of each match in a value, with the Long 1.
func RegexMapper(expression string, group int) (Factory, error) {
	pattern, err := javaregex.Compile(expression)
	if err != nil {
		return nil, err
	}
	if group < 0 || group > pattern.Groups() {
		return nil, fmt.Errorf("the regular expression %s has no group %d", expression, group)
	}
	return func(out record.Writer) Operator {
		return newCounter(out, func(line []byte, found func([]byte) error) error {
			return pattern.FindAll(line, group, found)
		})
	}, nil
}
