package format

import (
	"context"
	"io"
	"sync/atomic"

	"streaming/streaming/record"
)

// Source is an open split. Use either Read or Stream. Records and BytesRead may be called
// from any goroutine; Close must wait until reading has stopped. Errors name the file.
type Source interface {
	record.Reader
	// Stream returns the records as a mapper's input.
	Stream(record.Framing) io.Reader
	Records() int64
	// BytesRead counts bytes as they are stored, before decompression.
	BytesRead() int64
	Close() error
}

// Open opens a split. A record longer than maxRecord bytes is a *record.TooLongError.
func (in Input) Open(ctx context.Context, split Split, maxRecord int) (Source, error) {
	switch in.Kind {
	case JoinInput:
		return in.openJoin(ctx, split, maxRecord)
	case DelegatingInput:
		in.Kind = split.kind
	}
	s := &source{input: in, ctx: ctx, waiting: split.Pieces, maxRecord: maxRecord}
	if err := s.advance(); err != nil && err != io.EOF {
		return nil, err
	}
	return s, nil
}

type source struct {
	input     Input
	ctx       context.Context
	maxRecord int
	waiting   []Piece
	current   *pieceReader // nil after the last piece
	reader    record.Reader

	records, bytesRead atomic.Int64
}

func (s *source) Records() int64   { return s.records.Load() }
func (s *source) BytesRead() int64 { return s.bytesRead.Load() }

func (s *source) Close() error {
	s.closePiece()
	return nil
}

func (s *source) closePiece() {
	if s.current != nil {
		s.current.close()
	}
	s.current, s.reader = nil, nil
}

// advance opens the next piece, or returns io.EOF.
func (s *source) advance() (err error) {
	s.closePiece()
	if len(s.waiting) == 0 {
		return io.EOF
	}
	piece := s.waiting[0]
	s.waiting = s.waiting[1:]
	s.current, err = s.input.openPiece(s.ctx, piece, &s.bytesRead)
	return piece.explain(err)
}

func (s *source) Read() (*record.Batch, error) {
	for s.current != nil {
		batch, err := s.readPiece()
		if err != io.EOF {
			return batch, s.current.explain(err)
		}
		if err := s.advance(); err != nil {
			return nil, err
		}
	}
	return nil, io.EOF
}

func (s *source) readPiece() (batch *record.Batch, err error) {
	if s.reader == nil {
		if s.reader, err = s.current.records(s.maxRecord); err != nil {
			return nil, err
		}
	}
	if batch, err = s.reader.Read(); err == nil {
		s.records.Add(int64(len(batch.Spans)))
	}
	return batch, err
}

func (s *source) Stream(framing record.Framing) io.Reader {
	in := s.input
	ordinaryLines := (in.Kind == TextInput || in.Kind == CombineTextInput || in.Kind == NLineInput) &&
		len(in.delimiter()) == 0 && in.MaxLineLength == 0
	if ordinaryLines && framing.Protocol == record.Lines && framing.ValuesOnly {
		return &plainLines{source: s}
	}
	return &encodedRecords{records: s, encoder: framing.Encoder()}
}
