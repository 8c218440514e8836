package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"
)

var all = []Codec{Gzip, Bzip2, Deflate, Zstd, Snappy, LZ4}

func sampleText(size int) (text []byte) {
	words := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 50_000)
	for len(text) < size {
		text = fmt.Appendf(text, "%x %x\t%d\n", words.Uint64()*7919, words.Uint64()*104729, words.Uint64())
	}
	return text[:size]
}

func compress(t testing.TB, c Codec, text []byte, writeSize int) []byte {
	var packed bytes.Buffer
	w := (Compressor{Codec: c}).NewWriter(&packed)
	for part := range slices.Chunk(text, writeSize) {
		if _, err := w.Write(part); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func decompress(c Codec, packed []byte) ([]byte, error) {
	r := c.NewReader(bytes.NewReader(packed))
	text, err := io.ReadAll(r)
	return text, errors.Join(err, r.Close())
}

func TestRoundTripIsIndependentOfWriteSizes(t *testing.T) {
	for _, c := range all {
		for _, size := range []int{0, 1, 2*blockSize + 17} {
			text := sampleText(size)
			packed := compress(t, c, text, 1000)
			if !bytes.Equal(packed, compress(t, c, text, 1<<20)) {
				t.Errorf("%s: the bytes depend on how the text was written", c)
			}
			joined, _ := (Compressor{Codec: c}).Compress(packed, []byte("more"))
			if got, err := decompress(c, joined); err != nil || string(got) != string(text)+"more" {
				t.Errorf("%s: %d bytes came back as %d, %v", c, size+4, len(got), err)
			}
		}
	}
}

func TestAnAbandonedStreamLeavesNothingBehind(t *testing.T) {
	for _, c := range all {
		if _, err := c.Decompress(nil, compress(t, c, sampleText(5000), 5000), 10); err != ErrTooLarge {
			t.Fatalf("%s: %v", c, err)
		}
		if got, err := decompress(c, compress(t, c, []byte("next"), 4)); string(got) != "next" || err != nil {
			t.Errorf("%s gave %.20q, %v", c, got, err)
		}
	}
}

func TestStandardToolsAgree(t *testing.T) {
	text := sampleText(blockSize + 99)
	for _, c := range []Codec{Gzip, Bzip2, Zstd, LZ4} {
		t.Run(c.String(), func(t *testing.T) {
			if _, err := exec.LookPath(c.String()); err != nil {
				t.Skip(err)
			}
			run := func(flags string, input []byte) []byte {
				tool := exec.Command(c.String(), flags)
				tool.Stdin = bytes.NewReader(input)
				output, err := tool.Output()
				if err != nil {
					t.Fatal(err)
				}
				return output
			}
			theirs := run("-c", text)
			if got, err := decompress(c, slices.Concat(theirs, theirs)); err != nil || !bytes.Equal(got, slices.Concat(text, text)) {
				t.Errorf("we misread the tool's file: %v", err)
			}
			if c != LZ4 && !bytes.Equal(run("-dc", compress(t, c, text, 1<<20)), text) {
				t.Error("the tool misreads our file")
			}
			theirs = run("-c", text[:300])
			for size := 1; size < len(theirs); size++ {
				if _, err := decompress(c, theirs[:size]); err == nil {
					t.Errorf("%d of %d bytes passed for a whole file", size, len(theirs))
				}
			}
		})
	}
}

func TestEmptyFilesAreReadAsOnHadoop(t *testing.T) {
	for c, valid := range map[Codec]bool{Gzip: false, Deflate: false, Bzip2: true, Snappy: true} {
		if _, err := decompress(c, nil); (err == nil) != valid {
			t.Errorf("%s: %v", c, err)
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	for _, c := range all {
		packed := compress(t, c, sampleText(500), 500)
		for size := 1; size < len(packed); size++ {
			if _, err := decompress(c, packed[:size]); err == nil || !strings.Contains(err.Error(), c.String()) {
				t.Fatalf("%s cut to %d of %d bytes: %v", c, size, len(packed), err)
			}
		}
		packed[len(packed)/2] ^= 0x55
		if _, err := decompress(c, packed); err == nil && c != Snappy && c != LZ4 { // those have no checksum
			t.Errorf("%s: a changed byte went unnoticed", c)
		}
	}
}

func TestBlockOfSeveralLargeChunks(t *testing.T) {
	text := sampleText(3 * usualChunk)
	room := make([]byte, lz4.CompressBlockBound(len(text)))
	n, _ := lz4.CompressBlock(text, room, nil)
	for c, chunk := range map[Codec][]byte{Snappy: s2.EncodeSnappy(nil, text), LZ4: room[:n]} {
		sized := append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk))), chunk...)
		got, err := decompress(c, slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(2*len(text))), sized, sized))
		if err != nil || !bytes.Equal(got, slices.Concat(text, text)) {
			t.Errorf("%s gave %d bytes, %v", c, len(got), err)
		}
	}
}

func TestLyingLengthsAllocateLittle(t *testing.T) {
	for _, packed := range []string{"\x7f\xff\xff\xff\x03\xff\xff\xffx", "\x7f\xff\xff\xff\x00\x00\x00\x05\xff\xff\xff\xff\x03"} {
		for _, c := range []Codec{Snappy, LZ4} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := decompress(c, []byte(packed))
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
				t.Errorf("%s: %q gave %v and allocated %d bytes", c, packed, err, allocated)
			}
		}
	}
}

func TestDecompressStopsAtItsLimit(t *testing.T) {
	packed, _ := (Compressor{Codec: Gzip}).Compress(nil, make([]byte, 5000))
	if got, err := Gzip.Decompress(nil, packed, 5000); len(got) != 5000 || err != nil {
		t.Errorf("at the limit: %d bytes, %v", len(got), err)
	}
	if _, err := Gzip.Decompress(nil, packed, 4999); err != ErrTooLarge {
		t.Errorf("over the limit: %v", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsSurface(t *testing.T) {
	for _, c := range all {
		if err := (Compressor{Codec: c}).NewWriter(fullDisk{}).Close(); err != io.ErrShortWrite {
			t.Errorf("%s: %v", c, err)
		}
	}
}

func FuzzBlockFraming(f *testing.F) {
	for _, c := range []Codec{Snappy, LZ4} {
		f.Add(compress(f, c, sampleText(200), 200))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, c := range []Codec{Snappy, LZ4} {
			_, _ = c.Decompress(nil, data, 1<<20) // anything but a crash will do
			packed, _ := (Compressor{Codec: c}).Compress(nil, data)
			if got, err := c.Decompress(nil, packed, len(data)); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%s gave back %q, %v", c, got, err)
			}
		}
	})
}

func BenchmarkCodecs(b *testing.B) {
	text := sampleText(4 << 20)
	for _, c := range all {
		b.Run(c.String()+"/write", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			var packed []byte
			for b.Loop() {
				packed = compress(b, c, text, 256<<10)
			}
			b.ReportMetric(float64(len(text))/float64(len(packed)), "ratio")
		})
		b.Run(c.String()+"/read", func(b *testing.B) {
			packed, room := compress(b, c, text, 256<<10), make([]byte, 0, len(text)+1)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := c.Decompress(room, packed, len(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
