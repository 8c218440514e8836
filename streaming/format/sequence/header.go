// Package sequence reads and writes Hadoop's SequenceFile.
//
// After the header, a file holds records: total length, key length, key, value (which may
// be compressed). Or it holds blocks: a count and four compressed buffers, of key lengths,
// keys, value lengths and values. A sync mark (-1 and the header's 16 bytes) comes before
// every block and between some records, so that a reader can start anywhere.
package sequence

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"streaming/streaming/codec"
	"streaming/streaming/record"
)

// Magic is how a SequenceFile starts.
const Magic = "SEQ"

const (
	oldestVersion   = 4
	versionOfCodecs = 5
	version         = 6 // adds metadata

	intSize    = 4
	syncEscape = "\xff\xff\xff\xff"
	markSize   = len(syncEscape) + len(Header{}.Sync)
)

// ErrNotSequence is wrapped by the error for a file of some other kind.
var ErrNotSequence = errors.New("it is not a SequenceFile")

var (
	errNotSequence = fmt.Errorf("%w; leave out -inputformat to read text", ErrNotSequence)
	errTruncated   = errors.New("the SequenceFile is truncated")
	errCorrupt     = errors.New("the SequenceFile is corrupt")
)

// Header describes a file.
type Header struct {
	KeyClass, ValueClass string
	Codec                codec.Codec
	Blocks               bool
	Sync                 [16]byte
}

// Append appends the header as it is stored.
func (h Header) Append(dst []byte) []byte {
	dst = append(append(dst, Magic...), version)
	dst = record.AppendWritable(dst, record.Text, []byte(h.KeyClass))
	dst = record.AppendWritable(dst, record.Text, []byte(h.ValueClass))
	switch {
	case h.Codec == codec.None:
		dst = append(dst, 0, 0)
	case h.Blocks:
		dst = record.AppendWritable(append(dst, 1, 1), record.Text, []byte(h.Codec.Class()))
	default:
		dst = record.AppendWritable(append(dst, 1, 0), record.Text, []byte(h.Codec.Class()))
	}
	const metadataEntries = 0
	return append(binary.BigEndian.AppendUint32(dst, metadataEntries), h.Sync[:]...)
}

func (h Header) syncMark() []byte { return append([]byte(syncEscape), h.Sync[:]...) }

// ReadHeader reads the start of a file.
func ReadHeader(window *record.Window) (Header, error) {
	f := fields{window: window}
	start := f.take(len(Magic) + 1)
	if f.err == errTruncated || f.err == nil && string(start[:len(Magic)]) != Magic {
		return Header{}, errNotSequence
	}
	if f.err != nil {
		return Header{}, f.err
	}
	found := start[len(Magic)]
	if found < oldestVersion || found > version {
		return Header{}, fmt.Errorf("it starts like a SequenceFile of version %d; only %d to %d can be read", found, oldestVersion, version)
	}
	h := Header{KeyClass: string(f.sized()), ValueClass: string(f.sized())}
	compressed := f.vint() != 0
	h.Blocks = f.vint() != 0
	if compressed {
		h.Codec = codec.Deflate
	}
	if compressed && found >= versionOfCodecs {
		class, known := string(f.sized()), false
		if h.Codec, known = codec.ByClass(class); !known && f.err == nil {
			return Header{}, fmt.Errorf("it is compressed with %.200q, which is not supported", class)
		}
	}
	if found == version {
		for entries := f.length(); entries > 0 && f.err == nil; entries-- {
			f.sized()
			f.sized()
		}
	}
	copy(h.Sync[:], f.take(len(h.Sync)))
	if h.Blocks && !compressed {
		f.fail(errCorrupt)
	}
	return h, f.err
}

// fields reads values that must be there, and remembers the first failure. A slice
// that it returns is valid until the next call.
type fields struct {
	window *record.Window
	err    error
}

func (f *fields) fail(err error) {
	if err == io.EOF {
		err = errTruncated
	}
	if f.err == nil {
		f.err = err
	}
}

func (f *fields) take(n int) []byte {
	if n < 0 {
		f.fail(errCorrupt)
	}
	if f.err == nil && len(f.window.Bytes()) < n {
		f.fail(f.window.Need(n))
	}
	if f.err != nil {
		return nil
	}
	data := f.window.Bytes()[:n]
	f.window.Skip(n)
	return data
}

// length reads a Java int.
func (f *fields) length() int {
	if data := f.take(intSize); data != nil {
		return int(int32(binary.BigEndian.Uint32(data)))
	}
	return 0
}

func (f *fields) vint() int {
	for f.err == nil {
		if n, size := record.ReadVInt(f.window.Bytes()); size > 0 {
			f.window.Skip(size)
			return int(int32(n))
		}
		f.fail(f.window.Fill())
	}
	return 0
}

// sized reads bytes that follow their variable-length count.
func (f *fields) sized() []byte { return f.take(f.vint()) }
