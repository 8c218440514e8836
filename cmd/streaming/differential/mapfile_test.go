//go:build integration

package differential

import (
	"fmt"
	"strings"
	"testing"

	"streaming/cmd/streaming/e2e"
)

func TestHadoopFindsEveryKeyOfOurMapFiles(t *testing.T) {
	const records = 1500
	h, sh := startHadoop(t), e2e.New(t)
	var text strings.Builder
	for i := range records {
		fmt.Fprintf(&text, "%d\t%s\n", i, strings.Repeat(fmt.Sprint(i*i), i%200))
	}
	sh.Write("in", text.String())
	for keys, stages := range map[string][]string{
		"Text":         {"-mapper", "cat", "-reducer", "cat"},
		"LongWritable": {"-mapper", "org.apache.hadoop.mapred.lib.IdentityMapper"},
	} {
		for _, unit := range []string{"NONE", "RECORD", "BLOCK"} {
			want, got := sh.Path(keys+unit+"-want"), sh.Path(keys+unit+"-got")
			args := append([]string{
				"-D", "mapred.output.compress=true", "-D", "mapred.output.compression.type=" + unit,
				"-input", sh.Path("in"), "-outputformat", "org.apache.hadoop.mapred.MapFileOutputFormat",
			}, stages...)
			h.do(t, append(append([]string{"job"}, args...), "-output", want)...)
			sh.Run("streaming", append(args, "-output", got)...).OK()
			decode := func(dir, file string) []string {
				h.do(t, "decode", dir+"/part-00000/"+file, sh.Path("decoded"))
				return strings.Split(sh.Read("decoded"), "\n")
			}
			if difference := firstDifference(decode(got, "data"), decode(want, "data")); difference != "" {
				t.Errorf("%s, %s: %s", keys, unit, difference)
			}
			if index := decode(got, "index"); index[0] != decode(want, "index")[0] || len(index) < 4 {
				t.Errorf("%s, %s: the index is %q", keys, unit, index)
			}
			if found := h.do(t, "lookup", got+"/part-00000"); found != fmt.Sprint(records) {
				t.Errorf("%s, %s: found %s of %d keys", keys, unit, found, records)
			}
		}
	}
}
