package key

import (
	"encoding/binary"

	"streaming/streaming/record"
)

// Order is a sort order of keys. The zero value is the natural order of their type.
//
// An order is never run as a comparison. Each key is encoded once into a sort key, so
// that comparing sort keys as bytes gives the order.
// With key specs, a sort key joins one piece for each spec. No piece is a prefix of
// another, so inverting a piece's bits reverses just that spec. For "-k1,1 -k2,2nr":
//
//	"ab\t125"  ->  61 62 02  7c ed af 4e
//	               a  b  end ^(3 digits, 12, 5, tie-break)
type Order struct {
	fields   *selector
	writable *WritableOrder
}

// The first byte of a text piece. Every byte up to escape is written after an escape.
const (
	missing   = 0 // the key ends before the field; also starts no number
	backwards = 1 // the range ends before it starts, and Hadoop orders by its negative length
	endOfText = 2
	escape    = 3
)

// NewFieldOrder returns the order of a KeyFieldBasedComparator with options such as
// "-k1,1 -k2,2nr", and a warning for each option that has no effect.
func NewFieldOrder(options, separator string) (Order, []string, error) {
	specs, warnings, err := parseOptions(options)
	if err != nil {
		return Order{}, nil, err
	}
	fields := newSelector(specs, separator)
	return Order{fields: &fields}, warnings, nil
}

func (o Order) String() string {
	if o.Plain(record.Text) {
		return "the whole key, ascending"
	}
	if o.writable != nil {
		return o.writable.String()
	}
	return o.fields.String()
}

// Plain reports whether keys of type t are their own sort keys.
func (o Order) Plain(t record.Type) bool {
	if o.writable != nil && !o.writable.natural(t) {
		return false
	}
	if o.fields == nil {
		return isByteString(t) || t == record.Null || t == record.Boolean
	}
	specs := o.fields.specs
	return t == record.Text && (len(specs) == 0 || specs[0] == spec{field: 1, char: 1})
}

// AppendSortKeys appends each record's sort key to dst, and where it ends in dst to ends.
func (o Order) AppendSortKeys(dst []byte, ends []uint32, b *record.Batch) ([]byte, []uint32, error) {
	t := b.Schema.Key
	if o.writable != nil && !o.writable.natural(t) {
		return o.writable.appendSortKeys(dst, ends, b)
	}
	if o.fields != nil && !o.Plain(t) {
		dst, ends = o.fields.appendSortKeys(dst, ends, b)
		return dst, ends, nil
	}
	plain := o.Plain(t)
	for i := range b.Spans {
		var err error
		if plain {
			dst = append(dst, b.Key(i)...)
		} else if dst, err = appendScalar(dst, t, b.Key(i)); err != nil {
			return dst, ends, err
		}
		ends = append(ends, uint32(len(dst)))
	}
	return dst, ends, nil
}

// AppendNatural appends the sort key of one key in the natural order of its type.
func AppendNatural(dst []byte, t record.Type, key []byte) ([]byte, error) {
	if (Order{}).Plain(t) {
		return append(dst, key...), nil
	}
	return appendScalar(dst, t, key)
}

func (s *selector) appendSortKeys(dst []byte, ends []uint32, b *record.Batch) ([]byte, []uint32) {
	quick := b.Schema.Key == record.Text && s.inWholeFields()
	cuts := make([]int, 0, 16)
	var scratch []byte
	for _, span := range b.Spans {
		done := false
		if quick {
			dst, done = s.appendWholeFields(dst, b.Data, span)
		}
		if !done {
			key := b.Data[span.Key:span.KeyEnd]
			if b.Schema.Key != record.Text {
				scratch = record.AppendWritable(scratch[:0], b.Schema.Key, key)
				key = asIfText(scratch)
			}
			cuts = s.cut(cuts[:0], key)
			dst = s.appendSortKey(dst, key, cuts)
		}
		ends = append(ends, uint32(len(dst)))
	}
	return dst, ends
}

func (s *selector) appendSortKey(dst, key []byte, cuts []int) []byte {
	if len(s.specs) == 0 {
		return append(dst, key...)
	}
	for i := range s.specs {
		k, mark := &s.specs[i], len(dst)
		switch start, end, found := s.locate(k, cuts, len(key)); {
		case !found:
			dst = append(dst, missing)
		case start < 0:
			// Character 0 is the byte in front of the key: the end of its length.
			dst = appendPiece(dst, append([]byte{byte(len(key))}, key...), 0, end+1, k.numeric)
		default:
			dst = appendPiece(dst, key, start, end, k.numeric)
		}
		if k.reverse {
			invert(dst[mark:])
		}
	}
	return dst
}

func appendPiece(dst, key []byte, start, end int, numeric bool) []byte {
	if numeric {
		return appendNumber(dst, key[start:max(start, end)], key[start])
	}
	if end < start {
		return binary.BigEndian.AppendUint32(append(dst, backwards), uint32(end-start))
	}
	text := key[start:end]
	for len(text) >= wordSize && below(binary.LittleEndian.Uint64(text), escape+1) == 0 {
		dst, text = append(dst, text[:wordSize]...), text[wordSize:]
	}
	for _, c := range text {
		if c <= escape {
			dst = append(dst, escape)
		}
		dst = append(dst, c)
	}
	return append(dst, endOfText)
}

func invert(piece []byte) {
	for i := range piece {
		piece[i] ^= 0xff
	}
}
