package builtin

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"streaming/streaming/javaregex"
	"streaming/streaming/record"
)

// lines collects records as KEY=VALUE.
type lines []string

func (l *lines) Write(b *record.Batch) error {
	for i := range b.Spans {
		*l = append(*l, fmt.Sprintf("%s=%s", b.Key(i), b.Value(i)))
	}
	return nil
}

// run feeds records written as KEY=VALUE|KEY=VALUE, perBatch at a time. Repeats share their bytes.
func run(factory Factory, input string, perBatch int) (string, error) {
	var out lines
	var b record.Batch
	operator, records := factory(&out), strings.Split(input, "|")
	for i, text := range records {
		if k, v, _ := strings.Cut(text, "="); len(b.Spans) == 0 || text != records[i-1] {
			b.Add([]byte(k), []byte(v))
		} else {
			b.Spans = append(b.Spans, b.Spans[len(b.Spans)-1])
		}
		if len(b.Spans) == perBatch || i == len(records)-1 {
			if err := operator.Write(&b); err != nil {
				return "", err
			}
			b.Reset()
		}
	}
	err := operator.Close()
	return strings.Join(out, "|"), err
}

func check(t *testing.T, factory Factory, input, want string) {
	t.Helper()
	for _, perBatch := range []int{1, 2, 100} {
		if got, err := run(factory, input, perBatch); err != nil || got != want {
			t.Errorf("%q, %d to a batch, gives %q, want %q: %v", input, perBatch, got, want, err)
		}
	}
}

func TestAggregateGivesTheSameAfterItsCombiner(t *testing.T) {
	for input, want := range map[string]string{
		"LongValueSum:a=1|LongValueSum:a=1|LongValueSum:a=+5|longvaluesum:b:c=-2": "a=7|b:c=-2",
		"LongValueSum:a=9223372036854775807|LongValueSum:a=1":                     "a=-9223372036854775808",
		"LongValueMax:a=-7|LongValueMax:a=-10|LongValueMin:=10|LongValueMin:=7":   "a=-7|=7",
		"DoubleValueSum:a=.1|DoubleValueSum:a=.1|DoubleValueSum:a= 1e-1f ":        "a=0.30000000000000004",
		"DoubleValueSum:a=1e999|DoubleValueSum:b=NaN|DoubleValueSum:c=0x1p4":      "a=Infinity|b=NaN|c=16.0",
		"StringValueMax:a=😀|StringValueMax:a=\uff21|StringValueMin:\xff=\xe2\x82": "a=\uff21|\ufffd=\ufffd",
		"UniqValueCount:a=x|UniqValueCount:a=y|UniqValueCount:a=x":                "a=2",
		"ValueHistogram:a=x|ValueHistogram:a=x|ValueHistogram:a=y\t4":             "a=2\t2\t4\t4\t3.0\t1.0",
	} {
		check(t, Aggregate(0), input, want)
		combined, err := run(AggregateCombiner, input, 2)
		if err != nil {
			t.Fatal(err)
		}
		check(t, Aggregate(0), combined, want)
	}
}

func TestUniqueCountStopsOnePastItsLimit(t *testing.T) {
	check(t, Aggregate(1), "UniqValueCount:a=x|UniqValueCount:a=y|UniqValueCount:a=z", "a=2")
}

func TestAggregateNamesWhatItCannotRead(t *testing.T) {
	for input, want := range map[string]string{
		"LongValueSum:a=many":           `"many" is not a whole number`,
		"LongValueSum:a=1 ":             `"1 " is not a whole number`,
		"LongValueSum:a=":               `key "LongValueSum:a"`,
		"DoubleValueSum:a=inf":          `"inf" is not a number`,
		"DoubleValueSum:a=infinity":     `"infinity" is not a number`,
		"LongValueSum:a=1|LongValueSum": "aggregator's name and a colon",
		"Sum:a=1":                       "the names are LongValueSum, ",
	} {
		if _, err := run(Aggregate(0), input, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", input, err, want)
		}
	}
}

func TestFieldSelection(t *testing.T) {
	for _, c := range []struct{ spec, separator, input, mapped, reduced string }{
		{"2,0:-1,3-", ",", "k=a,b,c,d,,", "c,ka=ka,b,d", "b,k=k,a,c,d"},
		{":1,9", ",", "k=a,b", "b,=", "=a,"},
		{"0-:", ",", "k=a,b", "=", "="},
		{"1:0", "::", "k=a::b", "b:=ka:", "a:=k:"},
		{"1:0", "[,;]", "k=a;b", "b[,;=ka[,;", "[,;=k[[,;"},
		{"1:2", `\h`, "k=a b\u00a0c", `b\=c\`, `b\=c\`},
		{"2:0", ",*", "k=,b", "b,=k,", "*,=k,"},
	} {
		mapper, err := FieldSelectionMapper(c.spec, c.separator, false)
		if err != nil {
			t.Fatal(err)
		}
		check(t, mapper, c.input, c.mapped)
		reducer, err := FieldSelectionReducer(c.spec, c.separator)
		if err != nil {
			t.Fatal(err)
		}
		check(t, reducer, c.input, c.reduced)
	}
	for _, spec := range []string{"a:1", "1:2-x", "0-2000000000:"} {
		if _, err := FieldSelectionMapper(spec, ",", true); err == nil {
			t.Errorf("%q was accepted", spec)
		}
	}
}

func FuzzFieldSelection(f *testing.F) {
	f.Add("4,0-1:2,6-", ",", "k=a,b,c")
	f.Add(":-3", "|", "k=😀b")
	f.Fuzz(func(t *testing.T, spec, separator, input string) {
		if mapper, err := FieldSelectionMapper(spec, separator, true); err == nil {
			if _, err := run(mapper, input, 2); err != nil && !errors.Is(err, javaregex.ErrNeedsJava) {
				t.Error(err)
			}
		}
	})
}

func BenchmarkLongValueSum(b *testing.B) {
	var batch record.Batch
	for i := range record.BatchRecords {
		if i%64 == 0 {
			batch.Add(fmt.Appendf(nil, "LongValueSum:word%06d", i), []byte("1"))
		} else {
			batch.Spans = append(batch.Spans, batch.Spans[i-1])
		}
	}
	operator := Aggregate(0)(discard{})
	for b.Loop() {
		if err := operator.Write(&batch); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(batch.Spans)), "ns/record")
}

type discard struct{}

func (discard) Write(*record.Batch) error { return nil }
