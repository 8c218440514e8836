package key

import (
	"fmt"

	"streaming/streaming/record"
)

// WritableOrder is the comparator that comes with a Writable, such as LongWritable$Comparator.
// Hadoop lets it loose on keys of any type, whose serialised bytes it then takes for its own.
type WritableOrder struct {
	Type       record.Type
	Decreasing bool
}

// Order returns the comparator as an Order.
func (w WritableOrder) Order() Order { return Order{writable: &w} }

func (w *WritableOrder) String() string {
	if w.Decreasing {
		return "as " + w.Type.Class() + ", descending"
	}
	return "as " + w.Type.Class() + ", ascending"
}

// natural reports whether the order is the one that keys of type t have anyway.
func (w *WritableOrder) natural(t record.Type) bool {
	return !w.Decreasing && (t == w.Type || t.IsBytesWritable() && w.Type == record.Bytes)
}

func (w *WritableOrder) appendSortKeys(dst []byte, ends []uint32, b *record.Batch) (_ []byte, _ []uint32, err error) {
	var serialised []byte
	for i := range b.Spans {
		serialised = record.AppendWritable(serialised[:0], b.Schema.Key, b.Key(i))
		start := len(dst)
		compared, ok := w.compared(serialised)
		if !ok {
			return dst, ends, fmt.Errorf("the comparator of %s would read past the end of the %s key %.80q; "+
				"to sort text as numbers, use KeyFieldBasedComparator with -n or -nr", w.Type.Class(), b.Schema.Key.Class(), b.Key(i))
		}
		if isByteString(w.Type) {
			dst = appendPiece(dst, compared, 0, len(compared), false)
		} else if dst, err = appendScalar(dst, w.Type, compared); err != nil {
			return dst, ends, err
		}
		if w.Decreasing {
			invert(dst[start:])
		}
		ends = append(ends, uint32(len(dst)))
	}
	return dst, ends, nil
}

// compared returns the bytes that the comparator looks at.
func (w *WritableOrder) compared(serialised []byte) (_ []byte, ok bool) {
	const bytesHeader = 4
	switch size := w.Type.FixedSize(); {
	case w.Type == record.Text:
		return asIfText(serialised), true
	case w.Type == record.Bytes && len(serialised) >= bytesHeader:
		return serialised[bytesHeader:], true
	case w.Type != record.Bytes && len(serialised) >= size:
		return serialised[:size], true
	default:
		return nil, false
	}
}
