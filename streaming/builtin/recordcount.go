package builtin

import "streaming/streaming/record"

// FileMapper is an Operator that must be told, before any record, what its task reads.
type FileMapper interface{ SetInputFile(uri string) }

// AggregateMapper is ValueAggregatorMapper with no descriptor of the user's: it has
// aggregate count the records, in all and in each file.
func AggregateMapper(out record.Writer) Operator {
	m := &recordCount{emitter: emitter{out: out}}
	m.countUnder("record_count")
	return m
}

type recordCount struct {
	emitter
	keys [][]byte
}

func (m *recordCount) countUnder(name string) { m.keys = append(m.keys, []byte("LongValueSum:"+name)) }

func (m *recordCount) SetInputFile(uri string) { m.countUnder(uri) }

func (m *recordCount) Write(b *record.Batch) error {
	one := []byte("1")
	for range b.Spans {
		for _, key := range m.keys {
			if err := m.emit(key, one); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *recordCount) Close() error { return m.flush() }
