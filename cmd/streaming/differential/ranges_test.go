//go:build integration

package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"streaming/cmd/streaming/e2e"
)

// The keys are made of the bytes that the edges of Hadoop's trie stand for.
func TestRandomPartitionFilesAgreeWithHadoop(t *testing.T) {
	h := startHadoop(t)
	keys := []string{""}
	for i := 0; len(keys[i]) < 3; i++ {
		keys = append(keys, keys[i]+"\x00", keys[i]+"a", keys[i]+"\xfe", keys[i]+"\xff")
	}
	for n := range *jobs / 4 {
		sh, random := e2e.New(t), rand.New(rand.NewPCG(*seed, uint64(n)))
		cuts := slices.Clone(keys)
		random.Shuffle(len(cuts), func(a, b int) { cuts[a], cuts[b] = cuts[b], cuts[a] })
		cuts = cuts[:1+random.IntN(12)]
		sh.Write("in", strings.Join(keys, "\n")+"\n")
		sh.Write("points", "-"+strings.Join(cuts, "\n-")+"\n") // a bare key could be a byte order mark
		sh.Run("streaming", "-input", "points", "-output", "cuts", "-mapper", "cut -b2-", "-outputformat", "SequenceFileOutputFormat").OK()
		args := []string{
			"-D", "mapreduce.totalorderpartitioner.path=" + sh.Path("cuts/part-00000"),
			"-D", fmt.Sprint("mapreduce.totalorderpartitioner.trie.maxdepth=", []int{1, 2, 200, 200}[n%4]),
			"-partitioner", "org.apache.hadoop.mapred.lib.TotalOrderPartitioner", "-numReduceTasks", fmt.Sprint(len(cuts) + 1),
			"-input", sh.Path("in"), "-mapper", "cat", "-output",
		}
		h.do(t, append(append([]string{"job"}, args...), sh.Path("want"))...)
		sh.Run("streaming", append(args, "got")...).OK()
		for part := range len(cuts) + 1 {
			name := fmt.Sprintf("/part-%05d", part)
			if got, want := sh.Read("got"+name), sh.Read("want"+name); got != want {
				t.Errorf("cuts %q, %s:\n got %q\nwant %q", cuts, name, got, want)
			}
		}
	}
}
