package join

import (
	"bytes"

	"streaming/streaming/record"
)

// operand is a table or a join, seen one key at a time.
type operand interface {
	// lowest returns the table whose next key is the lowest, or nil at the end.
	lowest() *cursor
	// gather moves past a key, and makes its values the ones that next goes through.
	gather(sortKey []byte) (found bool, err error)
	next() bool
	rewind()
	value() (record.Type, []byte, error)
}

func newOperand(e *Expression, tables []*cursor) operand {
	if e.Operation == Read {
		return tables[e.Table]
	}
	var all joined
	for _, inner := range e.Operands {
		all.operands = append(all.operands, newOperand(inner, tables))
	}
	if e.Operation == Override {
		return &override{all}
	}
	return &product{joined: all, needsAll: e.Operation == Inner, present: make([]bool, len(all.operands))}
}

// joined is what all joins share.
type joined struct {
	operands []operand
	last     operand // that has the key, or nil
}

func (j *joined) lowest() (lowest *cursor) {
	for _, o := range j.operands {
		if c := o.lowest(); c != nil && (lowest == nil || bytes.Compare(c.sortKey, lowest.sortKey) < 0) {
			lowest = c
		}
	}
	return lowest
}

func (j *joined) gather(sortKey []byte) (bool, error) {
	j.last = nil
	for _, o := range j.operands {
		if found, err := o.gather(sortKey); err != nil {
			return false, err
		} else if found {
			j.last = o
		}
	}
	return j.last != nil, nil
}

// rewind does nothing: on Hadoop a nested join yields a key's values only once, even
// where an operand to its left has several.
func (*joined) rewind() {}

type override struct{ joined }

func (o *override) next() bool                          { return o.last != nil && o.last.next() }
func (o *override) value() (record.Type, []byte, error) { return o.last.value() }

// product yields every combination of its operands' values, the last one changing fastest.
type product struct {
	joined
	needsAll      bool
	present       []bool
	started, done bool
	text          []byte
	printer       record.Printer
}

func (p *product) gather(sortKey []byte) (bool, error) {
	p.started, p.done = false, false
	return p.joined.gather(sortKey)
}

func (p *product) next() bool {
	if p.done {
		return false
	}
	kept := 0 // the operands that do not start over
	if p.started {
		for kept = len(p.operands); kept > 0 && !p.operands[kept-1].next(); {
			kept--
		}
		if p.done = kept == 0; p.done {
			return false
		}
	}
	p.started = true
	some, all := kept > 0, true
	for i := kept; i < len(p.operands); i++ {
		p.operands[i].rewind()
		p.present[i] = p.operands[i].next()
		some, all = some || p.present[i], all && p.present[i]
	}
	p.done = !some || p.needsAll && !all
	return !p.done
}

// value prints a tuple as [a,,c].
func (p *product) value() (record.Type, []byte, error) {
	p.text = append(p.text[:0], '[')
	for i, o := range p.operands {
		if p.present[i] {
			t, data, err := o.value()
			if err == nil {
				data, err = p.printer.JavaString(t, data)
			}
			if err != nil {
				return t, nil, err
			}
			p.text = append(p.text, data...)
		}
		p.text = append(p.text, ',')
	}
	p.text[len(p.text)-1] = ']'
	return record.Text, p.text, nil
}
