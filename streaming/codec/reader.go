package codec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"streaming/streaming/codec/bunzip"
)

// maxZstdWindow is as much as the zstd tool accepts unasked.
const maxZstdWindow = 128 << 20

// decoder decompresses one stream after another, so that its tables can be reused.
type decoder interface {
	io.Reader
	Reset(*bufio.Reader) error
}

type gzipDecoder struct{ gzip.Reader }

func (d *gzipDecoder) Reset(r *bufio.Reader) error { return d.Reader.Reset(r) }

type bzip2Decoder struct{ bunzip.Reader }

func (d *bzip2Decoder) Reset(r *bufio.Reader) error {
	d.Reader.Reset(r)
	return nil
}

type zstdDecoder struct{ *zstd.Decoder }

func (d *zstdDecoder) Reset(r *bufio.Reader) (err error) {
	if _, err := r.Peek(1); err != nil {
		return err
	}
	if d.Decoder != nil {
		return d.Decoder.Reset(r)
	}
	d.Decoder, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	return err
}

func (c Codec) newDecoder() decoder {
	switch c {
	case Gzip:
		return new(gzipDecoder)
	case Bzip2:
		return new(bzip2Decoder)
	case Deflate:
		return new(zlibDecoder)
	case Zstd:
		return new(zstdDecoder)
	default:
		return &framedDecoder{codec: c}
	}
}

var readerPools [LZ4 + 1]sync.Pool

// reader is a pooled decoder with its input buffer.
type reader struct {
	codec   Codec
	decoder decoder
	input   *bufio.Reader
	memory  bytes.Reader
	err     error
}

func (c Codec) takeReader() *reader {
	if r, ok := readerPools[c].Get().(*reader); ok {
		return r
	}
	return &reader{codec: c, decoder: c.newDecoder(), input: bufio.NewReaderSize(nil, 64<<10)}
}

func (r *reader) start(source io.Reader) {
	r.input.Reset(source)
	if r.err = r.decoder.Reset(r.input); r.err == io.EOF {
		r.err = io.ErrUnexpectedEOF
	}
}

func (r *reader) Read(p []byte) (n int, err error) {
	// Decoders yield as little as 32 KiB a call; a full buffer saves the caller system calls.
	for n < len(p) && r.err == nil {
		var more int
		more, r.err = r.decoder.Read(p[n:])
		n += more
	}
	switch {
	case n > 0 || r.err == nil:
		return n, nil
	case r.err == io.EOF:
		return 0, io.EOF
	case errors.Is(r.err, io.ErrUnexpectedEOF):
		return 0, fmt.Errorf("the %s data is truncated: %w", r.codec, r.err)
	default:
		return 0, fmt.Errorf("cannot decompress the %s data: %w", r.codec, r.err)
	}
}

// Close gives the decoder back. It must be called at most once.
func (r *reader) Close() error {
	r.input.Reset(nil)
	r.memory.Reset(nil)
	readerPools[r.codec].Put(r)
	return nil
}

// NewReader decompresses source, which may hold several streams in a row. Closing
// the result leaves source open.
func (c Codec) NewReader(source io.Reader) io.ReadCloser {
	if c == None {
		return io.NopCloser(source)
	}
	r := c.takeReader()
	r.start(source)
	return r
}

// ErrTooLarge means that Decompress met its limit.
var ErrTooLarge = errors.New("the data is too large once decompressed")

// Decompress appends the content of src to dst, unless that is over limit bytes long.
func (c Codec) Decompress(dst, src []byte, limit int) ([]byte, error) {
	r := c.takeReader()
	defer func() { _ = r.Close() }()
	r.memory.Reset(src)
	r.start(&r.memory)
	for end := len(dst) + limit; len(dst) <= end; {
		if len(dst) == cap(dst) {
			dst = append(make([]byte, 0, min(2*len(dst)+512, end+1)), dst...)
		}
		n, err := r.Read(dst[len(dst):cap(dst)])
		dst = dst[:len(dst)+n]
		if err == io.EOF {
			return dst, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, ErrTooLarge
}
