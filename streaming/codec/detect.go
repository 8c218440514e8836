package codec

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// HeadSize is how much of a file ByContent and RefuseContent need.
const HeadSize = 10

const (
	lz4Magic    = "\x04\x22\x4d\x18"
	snappyMagic = "\xff\x06\x00\x00sNaPpY"
)

// unreadable lists compressed formats that have no codec.
var unreadable = [...]struct {
	name, magic string
	extensions  []string
}{
	{"zip", "PK\x03\x04", []string{".zip"}},
	{"xz", "\xfd7zXZ\x00", []string{".xz", ".txz"}},
	{"LZMA", "\x5d\x00\x00\x80\x00\xff", []string{".lzma"}},
	{"LZO", "\x89LZO\x00", []string{".lzo", ".lzo_deflate"}},
	{"7-Zip", "7z\xbc\xaf\x27\x1c", []string{".7z"}},
	{"RAR", "Rar!\x1a\x07", []string{".rar"}},
	{"lzip", "LZIP\x01", nil},
	{"Unix compress", "\x1f\x9d\x90", nil},
	{"Brotli", "", []string{".br"}},
	{"compressed tar", "", []string{".tgz", ".tbz2"}},
}

// ByContent recognises the codecs whose files start with a signature.
func ByContent(head []byte) Codec {
	switch s := string(head); {
	case strings.HasPrefix(s, "\x1f\x8b\x08"):
		return Gzip
	case len(s) >= HeadSize && s[:3] == "BZh" && s[4:HeadSize] == "1AY&SY":
		return Bzip2
	case strings.HasPrefix(s, "\x28\xb5\x2f\xfd"):
		return Zstd
	case strings.HasPrefix(s, lz4Magic):
		return LZ4
	case strings.HasPrefix(s, snappyMagic):
		return Snappy
	default:
		return None
	}
}

// RefuseName returns an error if a file's extension is that of a format with no codec.
func RefuseName(name string) error {
	extension := strings.ToLower(path.Ext(name))
	for i := range unreadable {
		if slices.Contains(unreadable[i].extensions, extension) {
			return fmt.Errorf("%w; if it is plain text, rename it", refusal(unreadable[i].name))
		}
	}
	return nil
}

// RefuseContent returns an error if what should be text starts like compressed data.
func RefuseContent(head []byte) error {
	if c := ByContent(head); c != None {
		return fmt.Errorf("it holds %s data, which is unpacked only once and only from a file named *%s; rename or unpack it", c, c.Extension())
	}
	for i := range unreadable {
		if magic := unreadable[i].magic; magic != "" && strings.HasPrefix(string(head), magic) {
			return refusal(unreadable[i].name)
		}
	}
	return nil
}

func refusal(format string) error {
	return fmt.Errorf("%s files are not supported; unpack it, or compress it as .gz, .bz2, .zst, .deflate, .snappy or .lz4", format)
}
