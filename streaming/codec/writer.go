package codec

import "io"

// Writer compresses a stream in independent blocks on several cores. The bytes that it
// writes depend on the content alone. Gzip and Deflate give one stream; the others give
// one per block, which their readers join.
type Writer struct {
	output   io.Writer
	pipeline *Pipeline
	envelope *envelope
	started  bool
}

// NewWriter compresses to output, which it does not close.
func (c Compressor) NewWriter(output io.Writer) *Writer {
	w := &Writer{output: output, envelope: c.newEnvelope()}
	pack := c.Compress
	if w.envelope != nil {
		pack = func(dst, src []byte) ([]byte, error) { return appendDeflated(dst, src, false) }
	}
	w.pipeline = c.NewPipeline(output, pack)
	return w
}

func (w *Writer) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(w.pipeline.Pending) == blockSize {
			if err := w.submit(); err != nil {
				return 0, err
			}
		}
		n := min(len(rest), blockSize-len(w.pipeline.Pending))
		w.pipeline.Pending = append(w.pipeline.Pending, rest[:n]...)
		rest = rest[n:]
	}
	return len(p), nil
}

func (w *Writer) submit() error {
	if w.envelope != nil {
		if !w.started {
			if _, err := w.output.Write(w.envelope.appendHeader(nil)); err != nil {
				return err
			}
		}
		w.envelope.add(w.pipeline.Pending)
	}
	w.started = true
	return w.pipeline.Submit()
}

// Close ends the stream.
func (w *Writer) Close() error {
	err := w.submit()
	if waitErr := w.pipeline.Finish(); err == nil {
		err = waitErr
	}
	if err != nil || w.envelope == nil {
		return err
	}
	const emptyLastBlock = "\x03\x00"
	_, err = w.output.Write(w.envelope.appendTrailer([]byte(emptyLastBlock)))
	return err
}

// Abandon leaves the stream unfinished. Nothing is written after it returns.
func (w *Writer) Abandon() { _ = w.pipeline.Finish() }
