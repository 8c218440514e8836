package conf

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"
)

const (
	maxSubstitutions = 100      // in one value; Hadoop stops at 20
	maxExpandedBytes = 16 << 20 // of all values together
)

var errExpansion = errors.New("its ${} references form a cycle or expand too far")

// Check reports a property whose expansion passes the limits.
func (c *Conf) Check() error {
	total := 0
	for _, name := range c.names() {
		value, err := c.expand(c.values[name])
		if total += len(value); err != nil || total > maxExpandedBytes {
			return fmt.Errorf("property %s: %w (at most %d in a value, and %d MiB in all)",
				name, errExpansion, maxSubstitutions, maxExpandedBytes>>20)
		}
	}
	return nil
}

// Expand replaces the ${} references in a text. Past the limits it leaves them all.
func (c *Conf) Expand(text string) string {
	text, _ = c.expand(text)
	return text
}

// expand follows Hadoop: innermost and leftmost first, and the first unbound
// reference ends the work and stays as it is.
func (c *Conf) expand(raw string) (string, error) {
	text := raw
	for done := 0; ; done++ {
		start, end := findReference(text)
		if start < 0 {
			return text, nil
		}
		reference := text[start:end]
		value, bound := c.variable(reference[2 : len(reference)-1])
		switch {
		case !bound:
			return text, nil
		case strings.Contains(value, reference):
			return raw, nil
		case done == maxSubstitutions || len(text)+len(value) > maxExpandedBytes:
			return raw, errExpansion
		}
		text = text[:start] + value + text[end:]
	}
}

// findReference locates the first ${name} whose name has no space, $ or }.
func findReference(text string) (start, end int) {
	for from := 0; ; from = start + 2 {
		i := strings.Index(text[from:], "${")
		if i < 0 {
			return -1, -1
		}
		start = from + i
		name := text[start+2:]
		if n := strings.IndexAny(name, "} $"); n > 0 && name[n] == '}' {
			return start, start + 2 + n + 1
		}
	}
}

func (c *Conf) variable(name string) (string, bool) {
	if value, ok := ambient(name); ok {
		return value, true
	}
	value, ok := c.Raw(name)
	if !ok {
		value, ok = defaults()[CurrentName(name)]
	}
	return value, ok
}

// ambient stands in for the environment and for Java's system properties.
func ambient(name string) (string, bool) {
	if variable, ok := strings.CutPrefix(name, "env."); ok {
		return environment(variable)
	}
	switch name {
	case "user.name":
		if current, err := user.Current(); err == nil {
			return current.Username, true
		}
	case "user.home":
		return os.LookupEnv("HOME")
	case "user.dir":
		dir, err := os.Getwd()
		return dir, err == nil
	case "java.io.tmpdir":
		return os.TempDir(), true
	case "line.separator":
		return "\n", true
	case "file.separator":
		return "/", true
	case "path.separator":
		return ":", true
	}
	return "", false
}

// environment reads NAME, NAME-fallback or NAME:-fallback as a shell would.
func environment(spec string) (string, bool) {
	name, fallback, hasFallback := strings.Cut(spec, "-")
	name, emptyIsUnset := strings.CutSuffix(name, ":")
	value, set := os.LookupEnv(name)
	if hasFallback && (!set || emptyIsUnset && value == "") {
		return fallback, true
	}
	return value, set
}
