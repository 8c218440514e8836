package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"
)

// Hadoop frames Snappy and LZ4 in its own way. A block is a big-endian uncompressed
// length and then as many chunks as make it up, each a compressed length and raw data.
const (
	usualChunk   = 256 << 10 // Hadoop's buffer
	largestChunk = 64 << 20
	bestRatio    = 255 // neither format can compress further
)

var errBadChunk = errors.New("a block's lengths do not match its data")

func (c Compressor) appendFramed(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return append(dst, 0, 0, 0, 0), nil
	}
	// Half a buffer fits it even if incompressible.
	for chunk := range slices.Chunk(src, max(min(cmp.Or(c.ReaderBuffer, usualChunk), usualChunk)/2, 1)) {
		dst = binary.BigEndian.AppendUint32(dst, uint32(len(chunk)))
		dst = slices.Grow(dst, 4+max(s2.MaxEncodedLen(len(chunk)), lz4.CompressBlockBound(len(chunk))))
		room := dst[len(dst)+4 : cap(dst)]
		var n int
		var err error
		if c.Codec == Snappy {
			n = len(s2.EncodeSnappy(room, chunk))
		} else if n, err = lz4.CompressBlock(chunk, room, nil); err != nil {
			return nil, err
		}
		dst = binary.BigEndian.AppendUint32(dst, uint32(n))
		dst = dst[:len(dst)+n]
	}
	return dst, nil
}

type framedDecoder struct {
	codec      Codec
	input      *bufio.Reader
	standard   io.Reader // set for a file in the format of the lz4 or snzip tool
	missing    int       // of the current block
	compressed bytes.Buffer
	plain      []byte
	unread     []byte
}

func (d *framedDecoder) Reset(r *bufio.Reader) error {
	d.input, d.standard, d.missing, d.unread = r, nil, 0, nil
	head, err := r.Peek(4)
	switch {
	case d.codec == LZ4 && string(head) == lz4Magic:
		d.standard = lz4.NewReader(r)
	case d.codec == Snappy && string(head) == snappyMagic[:4]:
		d.standard = s2.NewReader(r)
	case err != io.EOF:
		return err
	}
	return nil
}

func (d *framedDecoder) Read(p []byte) (n int, err error) {
	if d.standard != nil {
		return d.standard.Read(p)
	}
	for len(d.unread) == 0 {
		if d.missing == 0 {
			d.missing, err = d.readLength()
		} else if err = d.readChunk(); err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return 0, err
		}
	}
	n = copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

func (d *framedDecoder) readLength() (int, error) {
	var field [4]byte
	if _, err := io.ReadFull(d.input, field[:]); err != nil {
		return 0, err
	}
	n := int32(binary.BigEndian.Uint32(field[:]))
	if n < 0 {
		return 0, errBadChunk
	}
	return int(n), nil
}

func (d *framedDecoder) readChunk() error {
	size, err := d.readLength()
	if err != nil {
		return err
	}
	if size > largestChunk {
		return errBadChunk
	}
	d.compressed.Reset()
	if _, err := io.CopyN(&d.compressed, d.input, int64(size)); err != nil {
		return err
	}
	most := min(d.missing, size*bestRatio, largestChunk)
	if d.codec == Snappy {
		d.unread, err = d.decodeSnappy(most)
	} else {
		d.unread, err = d.decodeLZ4(most)
	}
	d.missing -= len(d.unread)
	return err
}

func (d *framedDecoder) decodeSnappy(most int) ([]byte, error) {
	size, err := s2.DecodedLen(d.compressed.Bytes())
	if err != nil || size > most {
		return nil, errBadChunk
	}
	d.plain = slices.Grow(d.plain[:0], size)
	return s2.Decode(d.plain[:size], d.compressed.Bytes())
}

// decodeLZ4 tries ever larger buffers, since a raw LZ4 chunk does not state its size.
func (d *framedDecoder) decodeLZ4(most int) ([]byte, error) {
	for size := min(most, max(usualChunk, cap(d.plain))); ; size = min(most, 4*size) {
		d.plain = slices.Grow(d.plain[:0], size)
		n, err := lz4.UncompressBlock(d.compressed.Bytes(), d.plain[:size])
		if err == nil {
			return d.plain[:n], nil
		}
		if size == most {
			return nil, errBadChunk
		}
	}
}
