//go:build integration

package differential

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"streaming/cmd/streaming/e2e"
)

func TestRandomJoinsAgreeWithHadoop(t *testing.T) {
	h := startHadoop(t)
	for n := range *jobs / 2 {
		sh, random, tables := e2e.New(t), rand.New(rand.NewPCG(*seed, uint64(n))), 0
		table := func() string {
			tables++
			var text strings.Builder
			for key := range 12 {
				for i := range random.IntN(3) {
					fmt.Fprintf(&text, "%c\t%d.%d\n", 'a'+key, tables, i)
				}
			}
			sh.Write(fmt.Sprint(tables), text.String())
			return fmt.Sprintf("tbl(org.apache.hadoop.mapred.KeyValueTextInputFormat,%q)", sh.Path(fmt.Sprint(tables)))
		}
		var draw func(depth int) string
		draw = func(depth int) string {
			if depth > 0 && random.IntN(3) < depth {
				return table()
			}
			// Hadoop fails on an override of mixed operands, and on some between other operands.
			if random.IntN(4) == 0 && depth == 0 {
				return "override(" + table() + "," + table() + "," + table() + ")"
			}
			var operands []string
			if random.IntN(4) == 0 {
				operands = append(operands, "override("+table()+","+table()+")")
			}
			for range 1 + random.IntN(3) {
				operands = append(operands, draw(depth+1))
			}
			return []string{"inner(", "outer("}[random.IntN(2)] + strings.Join(operands, ",") + ")"
		}
		args := []string{
			"-D", "mapreduce.join.expr=" + draw(0), "-inputformat", "org.apache.hadoop.mapred.join.CompositeInputFormat",
			"-input", "unused", "-mapper", "cat", "-numReduceTasks", "0", "-output",
		}
		h.do(t, append(append([]string{"job"}, args...), sh.Path("want"))...)
		sh.Run("streaming", append(args, "got")...).OK()
		if difference := firstDifference(strings.Split(sh.Parts("got"), "\n"), strings.Split(sh.Parts("want"), "\n")); difference != "" {
			t.Errorf("%s: %s", args[1], difference)
		}
	}
}
