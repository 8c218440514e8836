//go:build integration

// Package differential runs random jobs here and on Apache Hadoop, and compares the results.
// For other jobs: go test -tags integration ./cmd/streaming/differential -seed 7 -jobs 1000
package differential

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"streaming/cmd/streaming/e2e"
	"streaming/streaming"
)

var (
	seed = flag.Uint64("seed", 1, "decides which jobs are drawn")
	jobs = flag.Int("jobs", 100, "how many jobs to draw")
)

func TestMain(m *testing.M) {
	if err := e2e.Main(m); err != nil {
		log.Fatal(err)
	}
}

func TestRandomJobsAgreeWithHadoop(t *testing.T) {
	h := startHadoop(t)
	kinds := []func(*job){separatorsJob, keySpecJob, inputFormatJob, keySpecJob, sequenceJob, aggregateJob, sequenceJob, classesJob}
	for n := range *jobs {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			j := newJob(t, h, rand.New(rand.NewPCG(*seed, uint64(n))))
			kinds[n%len(kinds)](j)
			j.compare()
		})
	}
}

// Hadoop reads zstd only with a native library, so the zstd tool stands in for it.
func TestZstdAgreesWithTheZstdTool(t *testing.T) {
	e2e.New(t).Bash(`set -e -o pipefail
		seq 300000 | sed 's/$/\tv/' >plain
		{ head -n 1000 plain | zstd -19; tail -n +1001 plain | zstd --long; } >in.zst
		streaming -D mapreduce.output.fileoutputformat.compress=true \
			-D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.ZStandardCodec \
			-input in.zst -output out -mapper cat -numReduceTasks 0
		zstd -dc out/part-00000.zst | cmp - plain`).OK()
}

// Hadoop's encoder gives up sorting such data, and writes "randomised" blocks.
func TestRepetitiveBzip2FromHadoop(t *testing.T) {
	sh := e2e.New(t)
	text := strings.Repeat("the same line again\t1\n", 60_000)
	sh.Write("in/file", text)
	startHadoop(t).do(t, "compress", sh.Path("in/file"), "BZip2")
	if flags := sh.Read("in/file.bz2")[14]; flags&0x80 == 0 {
		t.Fatal("the first block is not randomised")
	}
	sh.Run("streaming", "-input", "in", "-output", "out", "-mapper", "cat", "-numReduceTasks", "0").OK()
	if sh.Read("out/part-00000") != text {
		t.Error("the text came back changed")
	}
}

func TestHadoopReadsBlocksWithASmallBuffer(t *testing.T) {
	h := startHadoop(t)
	for _, name := range []string{"Snappy", "Lz4"} {
		sh := e2e.New(t)
		buffer := "io.compression.codec." + strings.ToLower(name) + ".buffersize=4096"
		sh.Bash("seq 100000 >in").OK()
		sh.Run("streaming", "-D", buffer, "-D", compress+"=true", "-D", compress+".codec="+name+"Codec",
			"-input", "in", "-output", "packed", "-mapper", "cat", "-numReduceTasks", "0").OK()
		h.do(t, "job", "-D", buffer, "-input", sh.Path("packed"), "-output", sh.Path("out"), "-mapper", "cat", "-numReduceTasks", "0")
		sh.Bash("cut -f 1 out/part-00000 | cmp - in").OK()
	}
}

func (j *job) compare() {
	t := j.t
	t.Log("streaming", streaming.ShellQuote(j.args("out")...))
	counters := j.hadoop.do(t, append([]string{"job"}, j.args(j.sh.Path("want"))...)...)
	result := j.sh.Run("streaming", j.args("got")...).OK()
	want, got := j.decode("want"), j.decode("got")
	if wantNames, gotNames := slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got)); !slices.Equal(wantNames, gotNames) {
		t.Fatalf("the files are %q, want %q", gotNames, wantNames)
	}
	for name := range want {
		if difference := firstDifference(got[name], want[name]); difference != "" {
			t.Fatalf("%s: %s", name, difference)
		}
	}
	for counter := range strings.SplitSeq(counters, ",") {
		if name, _, _ := strings.Cut(counter, "="); slices.Contains(j.counters, name) {
			result.Says("\t" + counter + "\n")
		}
	}
}

// decode has Hadoop read an output folder. It returns each file's lines, with those whose
// order is not defined sorted.
func (j *job) decode(dir string) map[string][]string {
	entries, err := os.ReadDir(j.sh.Path(dir))
	must(j.t, err)
	files := map[string][]string{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, ".crc") {
			continue
		}
		j.hadoop.do(j.t, "decode", j.sh.Path(dir+"/"+name), j.sh.Path("decoded"))
		lines := slices.Collect(strings.Lines(j.sh.Read("decoded")))
		if j.reducers == 0 && j.severalMaps && name != "_SUCCESS" {
			// Hadoop cuts its splits elsewhere, and numbers them by size.
			lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "org.apache.hadoop.") })
			files["all parts"] = slices.Sorted(slices.Values(append(files["all parts"], lines...)))
			continue
		}
		if j.anyOrder && j.reducers > 0 {
			slices.Sort(lines)
		} else if j.valuesDiffer && j.reducers > 0 {
			sortWithinKeys(lines)
		}
		files[name] = lines
	}
	return files
}

func sortWithinKeys(lines []string) {
	for len(lines) > 0 {
		key, _, _ := strings.Cut(lines[0], "\t")
		n := 1
		for n < len(lines) && strings.HasPrefix(lines[n], key+"\t") {
			n++
		}
		slices.Sort(lines[:n])
		lines = lines[n:]
	}
}

func firstDifference(got, want []string) string {
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			return fmt.Sprintf("from line %d of %d and %d:\n got %q\nwant %q",
				i+1, len(got), len(want), got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
		}
	}
	return ""
}
