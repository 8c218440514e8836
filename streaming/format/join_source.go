package format

import (
	"context"
	"io"
	"sync/atomic"

	"streaming/streaming/format/join"
	"streaming/streaming/record"
)

// joinSource reads one split of each table at once.
type joinSource struct {
	joined  record.Reader
	tables  []Source
	records atomic.Int64
}

func (in Input) openJoin(ctx context.Context, split Split, maxRecord int) (Source, error) {
	s := &joinSource{}
	var tables []join.Table
	for _, side := range split.sides {
		table, err := in.as(side.kind).Open(ctx, side, maxRecord)
		if err != nil {
			_ = s.Close() // nothing was written
			return nil, err
		}
		s.tables = append(s.tables, table)
		tables = append(tables, join.Table{Reader: table, Name: side.Pieces[0].Path.URI()})
	}
	s.joined = join.NewReader(in.Join, tables, maxRecord)
	return s, nil
}

func (s *joinSource) Read() (*record.Batch, error) {
	batch, err := s.joined.Read()
	if err == nil {
		s.records.Add(int64(len(batch.Spans)))
	}
	return batch, err
}

func (s *joinSource) Stream(framing record.Framing) io.Reader {
	return &encodedRecords{records: s, encoder: framing.Encoder()}
}

func (s *joinSource) Records() int64 { return s.records.Load() }

func (s *joinSource) BytesRead() (total int64) {
	for _, table := range s.tables {
		total += table.BytesRead()
	}
	return total
}

func (s *joinSource) Close() error {
	for _, table := range s.tables {
		_ = table.Close() // a source's never fails
	}
	return nil
}
