package codec

import (
	"bytes"
	"sync"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/zstd"
)

const (
	// blockSize is how much is compressed at a time.
	blockSize = 384 << 10
	// bzip2Level gives inner blocks of 200 kB. The encoder needs some 50 times that in memory.
	bzip2Level = 2
)

var zstdEncoders, bzip2Encoders sync.Pool

// Compressor is a codec and its settings for writing.
type Compressor struct {
	Codec
	// ReaderBuffer is Hadoop's buffer size for Snappy or LZ4, if not its default.
	ReaderBuffer int
}

// Compress appends src to dst as one whole stream.
func (c Compressor) Compress(dst, src []byte) ([]byte, error) {
	switch c.Codec {
	case None:
		return append(dst, src...), nil
	case Gzip, Deflate:
		e := c.newEnvelope()
		e.add(src)
		dst, err := appendDeflated(e.appendHeader(dst), src, true)
		return e.appendTrailer(dst), err
	case Bzip2:
		return appendBzip2(dst, src)
	case Zstd:
		return appendZstd(dst, src)
	default:
		return c.appendFramed(dst, src)
	}
}

func appendZstd(dst, src []byte) (_ []byte, err error) {
	encoder, ok := zstdEncoders.Get().(*zstd.Encoder)
	if !ok {
		encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(512<<10), zstd.WithZeroFrames(true))
		if err != nil {
			return nil, err
		}
	}
	defer zstdEncoders.Put(encoder)
	return encoder.EncodeAll(src, dst), nil
}

func appendBzip2(dst, src []byte) (_ []byte, err error) {
	encoder, ok := bzip2Encoders.Get().(*bzip2.Writer)
	if !ok {
		if encoder, err = bzip2.NewWriter(nil, &bzip2.WriterConfig{Level: bzip2Level}); err != nil {
			return nil, err
		}
	}
	defer bzip2Encoders.Put(encoder)
	output := bytes.NewBuffer(dst)
	if err := encoder.Reset(output); err != nil {
		return nil, err
	}
	if _, err := encoder.Write(src); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return output.Bytes(), err
}
