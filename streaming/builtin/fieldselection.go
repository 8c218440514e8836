package builtin

import "streaming/streaming/record"

// FieldSelectionMapper is FieldSelectionMapReduce as a mapper, for a spec such as
// "4,0-1:2,6-". Unless ignoreKey is set, as it is for TextInputFormat, it reads each key
// joined to its value with nothing between them.
func FieldSelectionMapper(spec, separator string, ignoreKey bool) (Factory, error) {
	parsed, err := parseFieldSpec(spec, separator)
	if err != nil {
		return nil, err
	}
	if parsed.key.empty() {
		parsed.key, parsed.value = parsed.value, parsed.key
	}
	return func(out record.Writer) Operator {
		return &fieldMapper{fieldSelector{emitter: emitter{out: out}, spec: parsed}, ignoreKey}
	}, nil
}

// FieldSelectionReducer is FieldSelectionMapReduce as a reducer. A side of the spec that
// names no field is Null in the output, so a text file gets no separator.
func FieldSelectionReducer(spec, separator string) (Factory, error) {
	parsed, err := parseFieldSpec(spec, separator)
	if err != nil {
		return nil, err
	}
	var schema record.Schema
	if parsed.key.empty() {
		schema.Key = record.Null
	}
	if parsed.value.empty() {
		schema.Value = record.Null
	}
	return func(out record.Writer) Operator {
		output := emitter{out: out, batch: record.Batch{Schema: schema}}
		return &grouper{reducer: &fieldReducer{fieldSelector{emitter: output, spec: parsed}}}
	}, nil
}

type fieldSelector struct {
	emitter
	spec             *fieldSpec
	printer          record.Printer
	line, key, value []byte
	fields           [][]byte
}

// selectFrom emits the chosen fields of line and value together. It leaves line as it was.
func (s *fieldSelector) selectFrom(t record.Type, value []byte) error {
	text, err := s.printer.JavaString(t, value)
	if err != nil {
		return err
	}
	if start := len(s.line); start > 0 {
		text = append(s.line, text...)
		s.line = text[:start]
	}
	if s.fields, err = s.spec.split(s.fields[:0], text); err != nil {
		return err
	}
	s.key = s.spec.join(s.key, s.spec.key, s.fields)
	s.value = s.spec.join(s.value, s.spec.value, s.fields)
	return s.emit(s.key, s.value)
}

func (s *fieldSelector) startLine(t record.Type, key []byte) error {
	text, err := s.printer.JavaString(t, key)
	s.line = append(s.line[:0], text...)
	return err
}

type fieldMapper struct {
	fieldSelector
	ignoreKey bool
}

func (m *fieldMapper) Write(b *record.Batch) error {
	for i := range b.Spans {
		if !m.ignoreKey {
			if err := m.startLine(b.Schema.Key, b.Key(i)); err != nil {
				return err
			}
		}
		if err := m.selectFrom(b.Schema.Value, b.Value(i)); err != nil {
			return err
		}
	}
	return nil
}

func (m *fieldMapper) Close() error { return m.flush() }

type fieldReducer struct{ fieldSelector }

func (r *fieldReducer) begin(t record.Type, key []byte) error {
	err := r.startLine(t, key)
	r.line = append(r.line, r.spec.separator...)
	return err
}

func (r *fieldReducer) add(b *record.Batch) error {
	for i := range b.Spans {
		if err := r.selectFrom(b.Schema.Value, b.Value(i)); err != nil {
			return err
		}
	}
	return nil
}

func (*fieldReducer) end() error { return nil }
