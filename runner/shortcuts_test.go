package runner_test

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"streaming/runner"
	"streaming/streaming"
)

// Plain cat runs in process; with an argument it is spawned.
func TestCatInProcessEqualsCatSpawned(t *testing.T) {
	choices := map[string][]string{
		"stream.map.input.field.separator":            {","},
		"stream.map.input.ignoreKey":                  {"false"},
		"stream.map.output.field.separator":           {",", "::"},
		"stream.num.map.output.key.fields":            {"2", "3"},
		"stream.reduce.input.field.separator":         {","},
		"stream.reduce.output.field.separator":        {","},
		"stream.num.reduce.output.key.fields":         {"2"},
		"stream.map.output":                           {"keyonlytext"},
		"stream.reduce.input":                         {"keyonlytext"},
		"stream.reduce.output":                        {"keyonlytext"},
		"mapreduce.output.textoutputformat.separator": {"|"},
		"textinputformat.record.delimiter":            {"::"},
		streaming.InputFormatProperty:                 {"org.apache.hadoop.mapred.KeyValueTextInputFormat"},
		streaming.ReducersProperty:                    {"0", "3", "40"},
		streaming.CombinerProperty:                    {"cat", "rev"},
		streaming.NoBareTabProperty:                   {"true"},
		streaming.FolderPerKeyProperty:                {"true"},
	}
	pieces := []string{"a", "b", "\t", "\t", ",", "::", " ", "\n", "\n", "\r", "\r\n"}
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for range 60 {
			text.WriteString(pieces[r.IntN(len(pieces))])
		}
		options := properties{streaming.OverwriteProperty: "true"}
		if seed%8 == 0 {
			for _, stream := range []string{"map.input", "map.output", "reduce.input", "reduce.output"} {
				options["stream."+stream] = []string{"typedbytes", "rawbytes"}[seed/8%2]
			}
		}
		for _, name := range slices.Sorted(maps.Keys(choices)) {
			if values := choices[name]; r.IntN(6) == 0 && (seed%8 != 0 || name == streaming.ReducersProperty) {
				options[name] = values[r.IntN(len(values))]
			}
		}
		f := newFolder(t, map[string]string{"in": text.String()})
		result := func(cat string) []any {
			counters, err := runner.Run(t.Context(), f.job(cat, cat, options), nil)
			f.check(err)
			return []any{f.output(), counters.Groups()}
		}
		if inProcess, spawned := result("cat"), result("cat -"); !reflect.DeepEqual(inProcess, spawned) {
			t.Fatalf("seed %d, %v:\nin process %#v\nspawned    %#v", seed, options, inProcess, spawned)
		}
	}
}
