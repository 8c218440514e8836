package bunzip

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	encoder "github.com/dsnet/compress/bzip2"
)

func compressed(t testing.TB, text []byte) []byte {
	var packed bytes.Buffer
	w, err := encoder.NewWriter(&packed, &encoder.WriterConfig{Level: 1})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Write(text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return packed.Bytes()
}

// randomText has few or many different bytes, short or long runs, and sometimes a period.
func randomText(r *rand.Rand) (text []byte) {
	size, alphabet, longestRun := r.IntN(1<<r.IntN(19)), 1<<r.IntN(9), 1<<r.IntN(4)<<(r.IntN(2)*r.IntN(8))
	skewed := rand.NewZipf(r, 1.01+r.Float64()*2, 1, uint64(alphabet-1))
	periods := []int{1, 1, 2, 50, 3000}[r.IntN(5)]
	for len(text) < size/periods {
		text = append(text, bytes.Repeat([]byte{byte(skewed.Uint64())}, 1+r.IntN(longestRun))...)
	}
	return bytes.Repeat(text[:size/periods], periods)
}

func TestAnyTextComesBack(t *testing.T) {
	var reader Reader
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		text := randomText(r)
		var source io.Reader = bytes.NewReader(compressed(t, text))
		if r.IntN(4) == 0 {
			source = iotest.OneByteReader(source)
		}
		reader.Reset(source)
		var got bytes.Buffer
		_, err := io.CopyBuffer(struct{ io.Writer }{&got}, &reader, make([]byte, 1+r.IntN(1<<r.IntN(16))))
		if err != nil || !bytes.Equal(got.Bytes(), text) {
			t.Fatalf("seed %d: %d bytes came back as %d, %v", seed, len(text), got.Len(), err)
		}
	}
}

func TestNoChangedBitChangesTheText(t *testing.T) {
	text := []byte("a line\tand its value\n.......................\nanother line\t42\n")
	packed := compressed(t, text)
	var reader Reader
	for bit := range 8 * len(packed) {
		damaged := bytes.Clone(packed)
		damaged[bit/8] ^= 1 << (bit % 8)
		reader.Reset(bytes.NewReader(damaged))
		if got, err := io.ReadAll(&reader); err == nil && !bytes.Equal(got, text) {
			t.Errorf("bit %d: got %q", bit, got)
		}
	}
}

func TestPaddingIsSkippedButNoStreamIs(t *testing.T) {
	one, two := string(compressed(t, []byte("one"))), string(compressed(t, []byte("two")))
	for packed, want := range map[string]string{
		one + "\n":                            "one",
		one + string(make([]byte, 512)) + two: "onetwo",
		one + "X" + two[1:]:                   "an error",
		one + two[:6]:                         "an error",
		"\n" + one:                            "an error",
	} {
		var reader Reader
		reader.Reset(strings.NewReader(packed))
		got, err := io.ReadAll(&reader)
		if err != nil {
			got = []byte("an error")
		}
		if string(got) != want {
			t.Errorf("%q gave %q, %v", packed, got, err)
		}
	}
}

func TestSourceErrorsSurface(t *testing.T) {
	packed := compressed(t, []byte("text"))
	for size := range len(packed) + 1 {
		var reader Reader
		reader.Reset(io.MultiReader(bytes.NewReader(packed[:size]), iotest.ErrReader(io.ErrClosedPipe)))
		if _, err := io.ReadAll(&reader); err != io.ErrClosedPipe {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	for seed := range uint64(8) {
		text := randomText(rand.New(rand.NewPCG(seed, 1)))
		f.Add(compressed(f, text[:min(len(text), 3000)]))
	}
	var reader Reader
	f.Fuzz(func(t *testing.T, packed []byte) {
		reader.Reset(bytes.NewReader(packed))
		got, err := io.ReadAll(&reader)
		want, wantErr := io.ReadAll(bzip2.NewReader(bytes.NewReader(packed)))
		if err == nil && wantErr == nil && !bytes.Equal(got, want) {
			t.Fatalf("got %q, the standard library %q", got, want)
		}
	})
}
