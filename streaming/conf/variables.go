package conf

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Variables reads the environment that a property such as mapreduce.map.env gives:
// its list A=1,B=2, or else the fallback's, and over that each property.NAME.
// As in Hadoop, every comma in the list ends a value.
func (c *Conf) Variables(property, fallback string) []string {
	values := map[string]string{}
	for item := range strings.SplitSeq(c.Get(property, fallback), ",") {
		if name, value, ok := strings.Cut(strings.TrimSpace(item), "="); ok && isVariableName(name) {
			values[name] = value
		}
	}
	for key := range c.values {
		if name, ok := strings.CutPrefix(key, property+"."); ok {
			values[name] = c.Get(key, "")
		}
	}
	var variables []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		variables = append(variables, name+"="+values[name])
	}
	return variables
}

// VariableName is what a property is called in a task's environment.
func VariableName(property string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, property)
}

func isVariableName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
