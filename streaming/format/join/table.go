package join

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"streaming/streaming/key"
	"streaming/streaming/record"
)

// maxGroupBytes bounds a table's values for one key, where Hadoop's array for them ends too.
// A batch's 32-bit offsets would wrap at twice as much.
const maxGroupBytes = math.MaxInt32

// Table is records in the natural order of their keys.
type Table struct {
	record.Reader
	Name string
}

// cursor is a table as an operand. It holds the values of one key.
type cursor struct {
	Table
	batch   *record.Batch // nil after the last record
	at      int
	sortKey []byte // of the record at the cursor
	spare   []byte

	group record.Batch
	limit int // on the bytes of the group
	taken int
}

// advance moves to the next record; the first call moves to the first.
func (c *cursor) advance() (err error) {
	for c.at++; c.batch == nil || c.at == len(c.batch.Spans); c.at = 0 {
		if c.batch, err = c.Read(); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
	previous := c.sortKey
	if c.sortKey, err = key.AppendNatural(c.spare[:0], c.batch.Schema.Key, c.batch.Key(c.at)); err != nil {
		return err
	}
	if c.spare = previous; bytes.Compare(previous, c.sortKey) > 0 {
		return fmt.Errorf("%s is not sorted, so a join would miss matches: the key %s follows a higher one; sort it with a job that has -reducer cat",
			c.Name, record.Quote(c.batch.Schema.Key, c.batch.Key(c.at)))
	}
	return nil
}

func (c *cursor) lowest() *cursor {
	if c.batch == nil {
		return nil
	}
	return c
}

func (c *cursor) gather(sortKey []byte) (found bool, err error) {
	c.group.Reset()
	c.taken = 0
	for ; err == nil && c.batch != nil && bytes.Equal(c.sortKey, sortKey); err = c.advance() {
		found, c.group.Schema = true, c.batch.Schema
		if len(c.group.Data) > c.limit-len(c.batch.Value(c.at)) {
			return false, fmt.Errorf("%s has over 2 GiB of values for the key %s, and a join holds them in memory; join the tables in a reducer instead",
				c.Name, record.Quote(c.batch.Schema.Key, c.batch.Key(c.at)))
		}
		if c.batch.Schema.Value != record.Null { // Hadoop counts the values by their bytes
			c.group.Add(nil, c.batch.Value(c.at))
		}
	}
	return found, err
}

func (c *cursor) next() bool {
	if c.taken == len(c.group.Spans) {
		return false
	}
	c.taken++
	return true
}

func (c *cursor) rewind() { c.taken = 0 }

func (c *cursor) value() (record.Type, []byte, error) {
	return c.group.Schema.Value, c.group.Value(c.taken - 1), nil
}
