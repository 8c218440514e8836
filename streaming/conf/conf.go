// Package conf holds Hadoop properties: their XML files, ${} expansion and old names.
package conf

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Conf is a set of properties. An old name and its successor are one property.
// Several goroutines may read a Conf that none changes.
type Conf struct {
	values map[string]string
	final  map[string]bool // set by a file that later files may not override
}

// New returns an empty Conf. Defaults belong to the code that reads a property.
func New() *Conf {
	return &Conf{values: map[string]string{}, final: map[string]bool{}}
}

// Clone returns an independent copy.
func (c *Conf) Clone() *Conf {
	return &Conf{values: maps.Clone(c.values), final: maps.Clone(c.final)}
}

// Set gives a property a value. As in Hadoop, it overrides a final one too.
func (c *Conf) Set(name, value string) { c.values[CurrentName(name)] = value }

// SetDefault sets a property unless it has a value already.
func (c *Conf) SetDefault(name, value string) {
	if _, ok := c.Raw(name); !ok {
		c.Set(name, value)
	}
}

// Unset removes a property.
func (c *Conf) Unset(name string) { delete(c.values, CurrentName(name)) }

// Raw returns a property's value as it was written, with no expansion.
func (c *Conf) Raw(name string) (string, bool) {
	value, ok := c.values[CurrentName(name)]
	return value, ok
}

// Lookup returns a property's expanded value. A value whose expansion passes the
// limits comes back as written, and Check reports it.
func (c *Conf) Lookup(name string) (string, bool) {
	value, ok := c.Raw(name)
	return c.Expand(value), ok
}

// Get returns a property's expanded value, or fallback when it is unset.
func (c *Conf) Get(name, fallback string) string {
	if value, ok := c.Lookup(name); ok {
		return value
	}
	return fallback
}

// List returns the trimmed, non-empty items of a comma-separated property.
func (c *Conf) List(name string) []string {
	var items []string
	for item := range strings.SplitSeq(c.Get(name, ""), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Int reads a decimal or 0x number.
func (c *Conf) Int(name string, fallback int) (int, error) {
	text := strings.TrimSpace(c.Get(name, ""))
	if text == "" {
		return fallback, nil
	}
	base := 10 // a leading zero does not mean octal in Hadoop
	if strings.Contains(strings.ToLower(text), "0x") {
		base = 0
	}
	n, err := strconv.ParseInt(text, base, 0)
	if err != nil {
		return fallback, fmt.Errorf("%s must be a whole number, not %q", name, text)
	}
	return int(n), nil
}

// Bool reads true or false in any letter case. Any other value gives the
// fallback, which is what Hadoop goes on with, and an error.
func (c *Conf) Bool(name string, fallback bool) (bool, error) {
	switch text := strings.TrimSpace(c.Get(name, "")); strings.ToLower(text) {
	case "":
		return fallback, nil
	case "true":
		return true, nil
	case "false":
		return false, nil
	default:
		return fallback, fmt.Errorf("%s must be true or false, not %q", name, text)
	}
}

// All yields every property's current name and expanded value, sorted by name.
func (c *Conf) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, name := range c.names() {
			if !yield(name, c.Get(name, "")) {
				return
			}
		}
	}
}

func (c *Conf) names() []string { return slices.Sorted(maps.Keys(c.values)) }
