package record

// TextFileEncoder writes records as Hadoop's TextOutputFormat does. Unlike a program's
// input, that shows Bytes in hexadecimal and leaves Null out. With dropBare, no separator
// follows a key whose value is empty.
func TextFileEncoder(separator string, dropBare bool) Encoder {
	return lineEncoder{separator: separator, dropBare: dropBare, forFile: true}
}

// lineEncoder writes a record a line.
type lineEncoder struct {
	separator          string
	omitKey, omitValue bool
	dropBare           bool
	forFile            bool
}

func (e lineEncoder) Append(dst []byte, b *Batch) ([]byte, error) {
	if e.forFile {
		e.omitKey, e.omitValue = b.Schema.Key == Null, b.Schema.Value == Null
	}
	switch {
	case e.omitKey && e.omitValue:
		return dst, nil
	case !e.omitKey && !e.omitValue && e.plain(b.Schema):
		return appendPlainLines(dst, b, e.separator[0]), nil
	default:
		return e.appendAnyLines(dst, b)
	}
}

func (e lineEncoder) plain(s Schema) bool {
	return !e.dropBare && len(e.separator) == 1 && e.verbatim(s.Key) && e.verbatim(s.Value)
}

// AsLines returns the part of a batch's data that a TextFileEncoder would only copy,
// if that is all of its records. So it is for most lines that a program printed.
func AsLines(encoder Encoder, b *Batch) []byte {
	e, isText := encoder.(lineEncoder)
	if !isText || !e.forFile || !e.plain(b.Schema) || len(b.Spans) == 0 {
		return nil
	}
	start, separator := b.Spans[0].Key, e.separator[0]
	next := start
	for _, s := range b.Spans {
		if s.Key != next || s.Value != s.KeyEnd+1 || int(s.ValueEnd) >= len(b.Data) || b.Data[s.KeyEnd] != separator || b.Data[s.ValueEnd] != '\n' {
			return nil
		}
		next = s.ValueEnd + 1
	}
	return b.Data[start:next]
}

func (e lineEncoder) verbatim(t Type) bool {
	return t == Text || !e.forFile && t.IsBytesWritable()
}

func (e lineEncoder) appendAnyLines(dst []byte, b *Batch) (_ []byte, err error) {
	plainKey, plainValue := e.verbatim(b.Schema.Key), e.verbatim(b.Schema.Value)
	for i := range b.Spans {
		key, value := b.Key(i), b.Value(i)
		switch {
		case e.omitKey:
		case plainKey:
			dst = append(dst, key...)
		default:
			if dst, err = AppendText(dst, b.Schema.Key, key); err != nil {
				return nil, err
			}
		}
		keyEnd := len(dst)
		if !e.omitKey && !e.omitValue {
			dst = append(dst, e.separator...)
		}
		valueStart := len(dst)
		switch {
		case e.omitValue:
		case plainValue:
			dst = append(dst, value...)
		default:
			if dst, err = AppendText(dst, b.Schema.Value, value); err != nil {
				return nil, err
			}
		}
		if e.dropBare && len(dst) == valueStart {
			dst = dst[:keyEnd]
		}
		dst = append(dst, '\n')
	}
	return dst, nil
}

func appendPlainLines(dst []byte, b *Batch, separator byte) []byte {
	data, spans := b.Data, b.Spans
	for i := 0; i < len(spans); i++ {
		s := &spans[i]
		if (s.KeyEnd-s.Key)|(s.ValueEnd-s.Value) < chunkSize {
			taken, end := putShortLines(dst[:cap(dst)], len(dst), data, spans[i:], separator)
			if dst, i = dst[:end], i+taken; i == len(spans) {
				break
			}
			s = &spans[i]
		}
		if s.Value == s.KeyEnd+1 && data[s.KeyEnd] == separator {
			dst = append(dst, data[s.Key:s.ValueEnd]...)
		} else {
			dst = append(append(dst, data[s.Key:s.KeyEnd]...), separator)
			dst = append(dst, data[s.Value:s.ValueEnd]...)
		}
		dst = append(dst, '\n')
	}
	return dst
}

// chunkSize is what one machine move copies. Moving a whole chunk and then writing over
// the surplus is several times cheaper than a copy of the exact length.
const chunkSize = 16

// putShortLines writes from out[end] on, until a record is long or too near the end of a
// buffer. It makes no call, which keeps its variables in registers.
func putShortLines(out []byte, end int, data []byte, spans []Span, separator byte) (taken, newEnd int) {
	type chunk = [chunkSize]byte
	for i := range spans {
		s := &spans[i]
		key, value := int(s.Key), int(s.Value)
		keySize, valueSize := uint(s.KeyEnd-s.Key), uint(s.ValueEnd-s.Value)
		if keySize >= chunkSize || valueSize >= chunkSize || max(key, value)+chunkSize > len(data) || end+2*chunkSize > len(out) {
			return i, end
		}
		line := (*[2 * chunkSize]byte)(out[end : end+2*chunkSize])
		*(*chunk)(line[:]) = chunk(data[key : key+chunkSize])
		line[keySize] = separator
		*(*chunk)(line[keySize+1:]) = chunk(data[value : value+chunkSize])
		line[keySize+1+valueSize] = '\n'
		end += int(keySize + valueSize + 2)
	}
	return len(spans), end
}
