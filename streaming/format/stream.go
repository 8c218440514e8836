package format

import (
	"bytes"
	"io"

	"streaming/streaming/record"
)

// plainLines reads text straight into the caller's buffer. It never looks at a line:
// a few searches per buffer fix the line ends, count the records and apply the limit.
type plainLines struct {
	source     *source
	text       io.Reader
	unfinished int // the length so far of the last line
}

func (l *plainLines) Read(p []byte) (int, error) {
	s := l.source
	for s.current != nil {
		n, err := l.readPiece(p)
		if err != io.EOF {
			return n, s.current.explain(err)
		}
		l.text = nil
		if err := s.advance(); err != nil {
			return 0, err
		}
	}
	return 0, io.EOF
}

func (l *plainLines) readPiece(p []byte) (int, error) {
	limit := l.source.maxRecord
	if l.text == nil {
		text, err := l.source.current.lines(limit)
		if err != nil {
			return 0, err
		}
		l.text = record.UnixLines(text)
	}
	// With no more than this, only the line that was begun earlier can be too long.
	n, err := l.text.Read(p[:min(len(p), limit+1)])
	p = p[:n]
	first := bytes.IndexByte(p, '\n')
	if first < 0 {
		first = n
	}
	if l.unfinished += first; l.unfinished > limit {
		return 0, &record.TooLongError{Limit: limit}
	}
	if first < n {
		l.source.records.Add(int64(bytes.Count(p[first:], []byte{'\n'})))
		l.unfinished = afterLastLine(p)
	}
	return n, err
}

// afterLastLine counts the bytes after the last line feed, which must exist. It
// steps back with IndexByte, since LastIndexByte looks at one byte at a time.
func afterLastLine(text []byte) int {
	const step = 1 << 10
	end := len(text)
	for end > step && bytes.IndexByte(text[end-step:end], '\n') < 0 {
		end -= step
	}
	return len(text) - 1 - bytes.LastIndexByte(text[:end], '\n')
}

// encodedRecords is the wire form of any records.
type encodedRecords struct {
	records        record.Reader
	encoder        record.Encoder
	buffer, unread []byte
}

func (e *encodedRecords) Read(p []byte) (int, error) {
	for len(e.unread) == 0 {
		batch, err := e.records.Read()
		if err != nil {
			return 0, err
		}
		if e.buffer, err = e.encoder.Append(e.buffer[:0], batch); err != nil {
			return 0, err
		}
		e.unread = e.buffer
	}
	n := copy(p, e.unread)
	e.unread = e.unread[n:]
	return n, nil
}
