package join

import (
	"fmt"
	"io"

	"streaming/streaming/record"
)

type reader struct {
	root         operand
	tables       []*cursor
	maxRecord    int
	key, sortKey []byte
	started      bool
	typed        bool // the first value has set the schema
	batch        record.Batch
}

// NewReader joins tables, which are in the order of the expression's sources.
func NewReader(e *Expression, tables []Table, maxRecord int) record.Reader {
	r := &reader{maxRecord: maxRecord}
	for _, table := range tables {
		r.tables = append(r.tables, &cursor{Table: table, limit: maxGroupBytes})
	}
	r.root = newOperand(e, r.tables)
	return r
}

func (r *reader) Read() (_ *record.Batch, err error) {
	if !r.started {
		r.started, err = true, r.start()
	}
	r.batch.Reset()
	for err == nil && len(r.batch.Spans) < record.BatchRecords && len(r.batch.Data) < record.BatchBytes {
		if r.root.next() {
			err = r.add()
		} else {
			err = r.nextKey()
		}
	}
	if err != nil && (err != io.EOF || len(r.batch.Spans) == 0) {
		return nil, err
	}
	return &r.batch, nil
}

func (r *reader) start() error {
	var first *cursor
	for _, table := range r.tables {
		switch err := table.advance(); {
		case err != nil:
			return err
		case table.batch == nil:
		case first == nil:
			first, r.batch.Schema.Key = table, table.batch.Schema.Key
		case table.batch.Schema.Key != r.batch.Schema.Key:
			return fmt.Errorf("%s has keys of %s and %s of %s, but a join needs one class; text tables take KeyValueTextInputFormat",
				first.Name, r.batch.Schema.Key.Class(), table.Name, table.batch.Schema.Key.Class())
		}
	}
	return nil
}

func (r *reader) nextKey() error {
	table := r.root.lowest()
	if table == nil {
		return io.EOF
	}
	r.key, r.sortKey = append(r.key[:0], table.batch.Key(table.at)...), append(r.sortKey[:0], table.sortKey...)
	_, err := r.root.gather(r.sortKey)
	return err
}

func (r *reader) add() error {
	t, value, err := r.root.value()
	switch {
	case err != nil:
		return err
	case r.typed && t != r.batch.Schema.Value:
		return fmt.Errorf("override needs values of one class, but its tables have %s and %s", r.batch.Schema.Value.Class(), t.Class())
	case len(r.key)+len(value) > r.maxRecord:
		return &record.TooLongError{Limit: r.maxRecord}
	}
	r.batch.Schema.Value, r.typed = t, true
	r.batch.Add(r.key, value)
	return nil
}
