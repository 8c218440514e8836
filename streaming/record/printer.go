package record

import (
	"fmt"
	"unicode/utf8"
)

// Printer turns keys and values into the strings that Hadoop's own classes work on.
// The zero value is ready to use.
type Printer struct{ printed, repaired []byte }

// JavaString returns the UTF-8 of a Writable's toString, valid until the next call.
// Unlike AppendText it decodes Text, so bytes that are not UTF-8 become U+FFFD.
func (p *Printer) JavaString(t Type, data []byte) (_ []byte, err error) {
	if t != Text {
		if p.printed, err = AppendText(p.printed[:0], t, data); err != nil {
			return nil, err
		}
		data = p.printed
	}
	if utf8.Valid(data) {
		return data, nil
	}
	p.repaired = AppendValidUTF8(p.repaired[:0], data)
	return p.repaired, nil
}

// Quote shows the start of a key or value in a message.
func Quote(t Type, data []byte) string {
	text, _ := AppendText(nil, t, data) // the message is useful without it
	return fmt.Sprintf("%.80q", text)
}

// IsJavaSpace reports whether Java's StringTokenizer splits words at r.
func IsJavaSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' || r == '\f' }
