package record

import (
	"fmt"
	"math/bits"
	"slices"
)

var classes = [...]string{
	Text:       "org.apache.hadoop.io.Text",
	Bytes:      "org.apache.hadoop.io.BytesWritable",
	TypedBytes: "org.apache.hadoop.typedbytes.TypedBytesWritable",
	Null:       "org.apache.hadoop.io.NullWritable",
	Boolean:    "org.apache.hadoop.io.BooleanWritable",
	Byte:       "org.apache.hadoop.io.ByteWritable",
	Short:      "org.apache.hadoop.io.ShortWritable",
	Int:        "org.apache.hadoop.io.IntWritable",
	Long:       "org.apache.hadoop.io.LongWritable",
	VInt:       "org.apache.hadoop.io.VIntWritable",
	VLong:      "org.apache.hadoop.io.VLongWritable",
	Float:      "org.apache.hadoop.io.FloatWritable",
	Double:     "org.apache.hadoop.io.DoubleWritable",
}

var fixedSizes = [len(classes)]int{Boolean: 1, Byte: 1, Short: 2, Int: 4, Long: 8, Float: 4, Double: 8}

// Class returns the name of the type's Java class.
func (t Type) Class() string { return classes[t] }

// FixedSize returns the length that every value of the type has, or 0 if there is none.
func (t Type) FixedSize() int { return fixedSizes[t] }

// IsBytesWritable reports whether the type's class is BytesWritable or extends it.
func (t Type) IsBytesWritable() bool { return t == Bytes || t == TypedBytes }

// TypeOfClass finds the type that a Java class name stands for.
func TypeOfClass(name string) (Type, bool) {
	i := slices.Index(classes[:], name)
	return Type(max(i, 0)), i >= 0
}

func malformed(t Type) error { return fmt.Errorf("a key or value is not a valid %s", t.Class()) }

// AppendWritable appends the serialised form of a key or value.
func AppendWritable(dst []byte, t Type, data []byte) []byte {
	switch t {
	case Text:
		return append(AppendVInt(dst, int64(len(data))), data...)
	case Bytes, TypedBytes:
		return appendSized(dst, data)
	default:
		return append(dst, data...)
	}
}

// WritableContent undoes AppendWritable, and checks that the length is right.
func WritableContent(t Type, serialised []byte) ([]byte, error) {
	header, size := 0, fixedSizes[t]
	switch t {
	case Text:
		n, width := ReadVInt(serialised)
		header, size = max(width, 1), int(n)
	case Bytes, TypedBytes:
		if header = lengthSize; len(serialised) >= header {
			size = readLength(serialised)
		}
	case VInt, VLong:
		_, width := ReadVInt(serialised)
		size = max(width, 1)
	}
	if size < 0 || len(serialised)-header != size {
		return nil, malformed(t)
	}
	return serialised[header:], nil
}

// VIntSize returns how many bytes AppendVInt writes for n.
func VIntSize(n int64) int {
	if n >= -112 && n <= 127 {
		return 1
	}
	return 1 + (bits.Len64(uint64(n^n>>63))+7)/8
}

// AppendVInt appends n in the variable-length form of Hadoop's VInt and VLong.
func AppendVInt(dst []byte, n int64) []byte {
	digits := VIntSize(n) - 1
	if digits == 0 {
		return append(dst, byte(n))
	}
	first := -112 - digits
	if n < 0 {
		n, first = ^n, first-8
	}
	dst = append(dst, byte(first))
	for i := digits - 1; i >= 0; i-- {
		dst = append(dst, byte(n>>(8*i)))
	}
	return dst
}

// ReadVInt returns the number that data starts with and its size, which is 0 if data is too short.
func ReadVInt(data []byte) (n int64, size int) {
	if len(data) == 0 {
		return 0, 0
	}
	first := int(int8(data[0]))
	if first >= -112 {
		return int64(first), 1
	}
	size, sign := -111-first, int64(0)
	if first < -120 {
		size, sign = size-8, -1
	}
	if len(data) < size {
		return 0, 0
	}
	for _, b := range data[1:size] {
		n = n<<8 | int64(b)
	}
	return n ^ sign, size
}
