package format

import (
	"context"
	"errors"
	"io"

	"streaming/streaming/format/sequence"
	"streaming/streaming/record"
	"streaming/streaming/storage"
)

// ReadKeys counts the keys of a SequenceFile, and returns the first of them up to a limit.
func ReadKeys(ctx context.Context, file storage.Info, limit, maxRecord int) (keys *record.Batch, count int, err error) {
	piece, err := Input{Kind: SequenceInput}.openPiece(ctx, wholeFile(file), nil)
	if err != nil {
		return nil, 0, err
	}
	defer piece.close()
	records, err := piece.records(maxRecord)
	keys = new(record.Batch)
	for err == nil {
		var batch *record.Batch
		if batch, err = records.Read(); err == nil {
			keys.Schema.Key = batch.Schema.Key
			for i := range min(len(batch.Spans), limit-count) {
				keys.Add(batch.Key(i), nil)
			}
			count += len(batch.Spans)
		}
	}
	switch {
	case err == io.EOF:
		return keys, count, nil
	case errors.Is(err, sequence.ErrNotSequence):
		return nil, 0, sequence.ErrNotSequence // without the advice that suits an input
	default:
		return nil, 0, err
	}
}
