package format

import (
	"bytes"

	"streaming/streaming/format/sequence"
	"streaming/streaming/record"
)

func isSequenceFile(head []byte) bool { return bytes.HasPrefix(head, []byte(sequence.Magic)) }

func (r *pieceReader) sequenceRecords(maxRecord int) (record.Reader, error) {
	options := sequence.ReadOptions{MaxRecord: maxRecord, Serialised: r.input.Kind == SequenceAsBinaryInput}
	r.window = sequence.NewWindow(r.uncounted(0), maxRecord)
	if r.Start == 0 {
		r.window.Reset(r.onwards(0))
	}
	header, err := sequence.ReadHeader(r.window)
	if err != nil {
		return nil, err
	}
	options.End, options.Resync = r.end(), r.Start > 0
	if r.Start > r.window.Offset() {
		r.window.Reset(r.onwards(r.Start))
		options.End = r.Length
	}
	records, err := sequence.NewReader(r.window, header, options)
	if err != nil {
		return nil, err
	}
	switch r.input.Kind {
	case SequenceAsTextInput:
		return &printedRecords{source: records}, nil
	case FilteredSequenceInput:
		return &filteredRecords{KeyFilter: r.input.Filter, source: records}, nil
	default:
		return records, nil
	}
}

// printedRecords turns keys and values into Text, as their toString does.
type printedRecords struct {
	source record.Reader
	batch  record.Batch
}

func (p *printedRecords) Read() (*record.Batch, error) {
	in, err := p.source.Read()
	if err != nil {
		return nil, err
	}
	p.batch.Reset()
	data := p.batch.Data
	for i := range in.Spans {
		start := uint32(len(data))
		if data, err = appendString(data, in.Schema.Key, in.Key(i)); err != nil {
			return nil, err
		}
		middle := uint32(len(data))
		if data, err = appendString(data, in.Schema.Value, in.Value(i)); err != nil {
			return nil, err
		}
		p.batch.Spans = append(p.batch.Spans, record.Span{Key: start, KeyEnd: middle, Value: middle, ValueEnd: uint32(len(data))})
	}
	p.batch.Data = data
	return &p.batch, nil
}

func appendString(dst []byte, t record.Type, data []byte) ([]byte, error) {
	if t == record.Text {
		return record.AppendValidUTF8(dst, data), nil
	}
	return record.AppendText(dst, t, data)
}
