package format

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"streaming/streaming/codec"
)

// naiveLines reads a whole text as Hadoop does, with and without offsets.
func naiveLines(text string, lineEnd *regexp.Regexp) (values, withOffsets string, count int64) {
	var plain, keyed strings.Builder
	start, shown := len(text)-len(strings.TrimPrefix(text, utf8BOM)), 0
	for ; start < len(text); count++ {
		match := lineEnd.FindStringIndex(text[start:])
		if match == nil {
			match = []int{len(text) - start, len(text) - start}
		}
		line := text[start : start+match[0]]
		plain.WriteString(line + "\n")
		fmt.Fprintf(&keyed, "%d\t%s\n", shown, line)
		start += match[1]
		shown = start
	}
	return plain.String(), keyed.String(), count
}

func TestAnySplitSizeLosesAndRepeatsNothing(t *testing.T) {
	f := newFolder(t)
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		words := []string{"\n", "\r", "\r\n", "#", "#", "a", "ab", utf8BOM}
		count := random.IntN(40)
		if seed%40 == 0 { // past the probe and the window
			words, count = append(words, strings.Repeat("x", probeSize-3), strings.Repeat("#", probeSize+1)), 150
		}
		var text string
		for range count {
			text += words[random.IntN(len(words))]
		}
		f.write("in", text)
		in := Input{Delimiter: []string{"", "", "", "#", "##", "\n", "\r\n", "aba", "#a#"}[random.IntN(9)]}
		lineEnd := regexp.MustCompile("\r\n|\r|\n")
		if in.Delimiter != "" {
			lineEnd = regexp.MustCompile(in.Delimiter)
		}
		values, withOffsets, records := naiveLines(text, lineEnd)
		for _, in.SplitSize = range []int64{0, int64(len(text)/50 + 1), int64(len(text)/(2+random.IntN(9)) + 1)} {
			splits := f.splits(in, "in")
			if got, n, err := f.stream(in, valuesOnly, splits...); got != values || n != records || err != nil {
				t.Fatalf("seed %d, %+v: %.80q gave %d records, %.80q, %v", seed, in, text, n, got, err)
			}
			if got, n, err := f.stream(in, keysAndValues, splits...); got != withOffsets || n != records || err != nil {
				t.Fatalf("seed %d, %+v: %.80q gave %d records, %.80q, %v", seed, in, text, n, got, err)
			}
		}
	}
}

func TestEncodedFilesStayWholeAndReadLikePlainOnes(t *testing.T) {
	const text = "é\t1\r\n😀\t2\r\nlast"
	f := newFolder(t)
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	packed, _ := codec.Compressor{Codec: codec.Gzip}.Compress(nil, []byte(little))
	marked, _ := codec.Compressor{Codec: codec.Snappy}.Compress(nil, []byte(utf8BOM+text))
	for name, content := range map[string]string{"little": little, "big": big, "IN.GZ": string(packed), "in.snappy": string(marked)} {
		f.write(name, content)
		if got := f.read(Input{SplitSize: 3}, valuesOnly, name); got != "é\t1\n😀\t2\nlast\n" {
			t.Errorf("%s gave %q", name, got)
		}
		in := Input{Kind: NLineInput, LinesPerSplit: 2}
		if splits := f.splits(in, name); len(splits) != 2 || f.read(in, valuesOnly, name) != "é\t1\n😀\t2\nlast\n" {
			t.Errorf("%s was cut into %v", name, splits)
		}
	}
}

func TestLineFormats(t *testing.T) {
	f := newFolder(t)
	for _, c := range []struct {
		in         Input
		text, want string // "|" ends a split
	}{
		{Input{Kind: KeyValueInput, KeyValueSeparator: ",;", Delimiter: "1"}, "b,1,2\na\n", "b\t1,2\na\t\n|"},
		{Input{Kind: NLineInput, LinesPerSplit: 2}, "a\r\nb\r\nc\rd\re", "0\ta\n3\tb\n|6\tc\n8\td\n|10\te\n|"},
		{Input{Kind: NLineInput}, "", ""},
		{Input{}, "", "|"},
		{Input{MaxLineLength: 3}, "a\nbb\n" + strings.Repeat("c", 2*testLimit) + "\ndd", fmt.Sprintf("0\ta\n%d\tdd\n|", 2*testLimit+6)},
		{Input{Kind: AutoInput}, "SE\n", "0\tSE\n|"},
		{Input{Kind: FixedLengthInput, RecordLength: 3, SplitSize: 4}, "\xff\xfecdefghi", "0\t\xff\xfec\n3\tdef\n|6\tghi\n||"},
	} {
		f.write("in", c.text)
		var got string
		for _, split := range f.splits(c.in, "in") {
			text, _, err := f.stream(c.in, keysAndValues, split)
			f.must(err)
			got += text + "|"
		}
		if got != c.want {
			t.Errorf("%+v gave %.80q, want %q", c.in, got, c.want)
		}
	}
}

func TestBadInputNamesTheFileAndTheCause(t *testing.T) {
	packed, _ := codec.Compressor{Codec: codec.Gzip}.Compress(nil, []byte(strings.Repeat("line\n", 100)))
	long := strings.Repeat("x", testLimit+1)
	f := newFolder(t)
	for _, c := range []struct {
		in                  Input
		name, content, want string
	}{
		{Input{}, "cut.gz", string(packed[:len(packed)-3]), "truncated"},
		{Input{}, "plain.gz", "this is no gzip file", "gzip"},
		{Input{}, "unnamed", string(packed), "*.gz"},
		{Input{}, "a.XZ", "", "xz files are not supported"},
		{Input{SplitSize: 4}, "sheet", "PK\x03\x04 and so on", "zip files are not supported"},
		{Input{}, "long", "a\n" + long + "\n", "longer than the limit of 4.0 MiB"},
		{Input{Delimiter: "##"}, "long", long + "##", "longer than the limit"},
		{Input{SplitSize: 100 << 10}, "endless", long + long, "longer than the limit"},
		{Input{SplitSize: 1}, "long", long, "million splits"},
		{Input{Kind: SequenceInput}, "text", "some text\n", "not a SequenceFile"},
		{Input{Kind: FixedLengthInput, RecordLength: 2}, "odd", "abc", "partial record"},
	} {
		f.write(c.name, c.content)
		_, err := f.tryRead(c.in, valuesOnly, c.name)
		wantError(t, err, f.path(c.name), c.want)
	}
}

func TestInputThatChangesSize(t *testing.T) {
	f := newFolder(t)
	text := strings.Repeat("line\n", 100)
	for _, in := range []Input{{}, {SplitSize: 120}, {Kind: KeyValueInput}} {
		f.write("in", text)
		splits := f.splits(in, "in")
		f.write("in", text+text)
		if _, records, err := f.stream(in, valuesOnly, splits...); records != 100 || err != nil {
			t.Errorf("%+v: a file that grew gave %d records, %v", in, records, err)
		}
		f.must(os.Truncate(f.path("in"), 495))
		_, _, err := f.stream(in, valuesOnly, splits...)
		wantError(t, err, f.path("in"), "shrunk")
	}
}

func TestLastLineOfAGrowingFileIsFinished(t *testing.T) {
	f := newFolder(t)
	for _, c := range []struct{ delimiter, listed, more, want string }{
		{"", "one\ntw", "o\nthree\n", "one\ntwo\n"},
		{"", "one\r\ntw", "o\r\nthree", "one\ntwo\n"},
		{"", "one\r", "\ntwo\n", "one\n"},
		{"", "o", strings.Repeat("n", 1<<20), "o" + strings.Repeat("n", 1<<20) + "\n"},
		{"<>", "one<>two<", ">three<>", "one\ntwo\n"},
	} {
		for _, size := range []int64{0, 1, 3} {
			in := Input{Delimiter: c.delimiter, SplitSize: size}
			f.write("in", c.listed)
			splits := f.splits(in, "in")
			f.write("in", c.listed+c.more)
			if got, _, err := f.stream(in, valuesOnly, splits...); got != c.want || err != nil {
				t.Errorf("%+v: %q gave %.80q, %v", in, c.listed, got, err)
			}
		}
	}
}

func TestShellCommandPrintsTheSplit(t *testing.T) {
	f := newFolder(t)
	packed, _ := codec.Compressor{Codec: codec.Gzip}.Compress(nil, []byte("x\ny\n"))
	f.write("d/it's $HOME", "one\ntwo\n\nthree and four\nfive\n")
	f.write("d/b.gz", string(packed))
	for _, in := range []Input{{SplitSize: 4}, {Kind: CombineTextInput}, {Kind: NLineInput, LinesPerSplit: 1}} {
		for _, split := range f.splits(in, "d") {
			want, _, _ := f.stream(in, valuesOnly, split)
			if got, err := exec.Command("sh", "-c", split.ShellCommand(false)).Output(); string(got) != want || err != nil {
				t.Errorf("%s printed %q, %v; want %q", split.ShellCommand(false), got, err, want)
			}
		}
	}
}

func TestBytesReadAddUpToTheFile(t *testing.T) {
	f := newFolder(t)
	f.write("in", strings.Repeat("<a>some text</a>\r\n", 50))
	for _, in := range []Input{{}, {SplitSize: 100}, {SplitSize: 100, Kind: XMLInput, XML: XMLOptions{Begin: "<a>", End: "</a>"}}} {
		var total int64
		for _, split := range f.splits(in, "in") {
			source, err := in.Open(t.Context(), split, testLimit)
			f.must(err)
			_, err = io.Copy(io.Discard, source.Stream(valuesOnly))
			f.must(err)
			total += source.BytesRead()
			f.must(source.Close())
		}
		if total != 900 {
			t.Errorf("%+v read %d bytes", in, total)
		}
	}
}

func BenchmarkStream(b *testing.B) {
	for _, c := range [][2]string{{"LF", "\n"}, {"CRLF", "\r\n"}} {
		b.Run(c[0], func(b *testing.B) {
			f, random := newFolder(b), rand.New(rand.NewPCG(1, 1))
			var text []byte
			for len(text) < 16<<20 {
				text = append(append(text, slices.Repeat([]byte("x"), 20+random.IntN(80))...), c[1]...)
			}
			f.write("in", string(text))
			split, buffer := f.splits(Input{}, "in")[0], make([]byte, 256<<10)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				source, err := Input{}.Open(b.Context(), split, testLimit)
				f.must(err)
				for stream := source.Stream(valuesOnly); err == nil; {
					_, err = stream.Read(buffer)
				}
				f.must(source.Close())
			}
		})
	}
}
