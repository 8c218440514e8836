package join

import (
	"errors"
	"io"
	"strings"
	"testing"

	"streaming/streaming/record"
)

// run joins tables whose paths are their records, as in "a=1 b=2".
func run(text string) (string, error) {
	e, sources, err := Parse(text)
	if err != nil {
		return "", err
	}
	var tables []Table
	for _, source := range sources {
		lines := strings.NewReader(strings.ReplaceAll(source.Paths, " ", "\n"))
		tables = append(tables, Table{Reader: record.Framing{Separator: "=", KeyFields: 1}.NewReader(lines, 1000), Name: source.Class})
	}
	var records []string
	for r := NewReader(e, tables, 1000); len(records) < 100_000; {
		batch, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		for i := range batch.Spans {
			records = append(records, string(batch.Key(i))+"="+string(batch.Value(i)))
		}
	}
	return strings.Join(records, " "), nil
}

func TestJoins(t *testing.T) {
	many := strings.Repeat("k=1 ", 100)
	for text, want := range map[string]string{
		`tbl(A,"a=1")`: "a=1",
		` inner ( tbl(A, "a=1 b=2"),` + "\n" + `tbl(B,"b=3 b=4"), ) `: "b=[2,3] b=[2,4]",
		`outer(tbl(A,"a=1"),tbl(B,"b=2"))`:                            "a=[1,] b=[,2]",
		`override(tbl(A,"a=1 b=2"),tbl(B,"b=3"))`:                     "a=1 b=3",
		`inner(tbl(A,"` + many + `"),tbl(B,"` + many + `"))`:          strings.TrimSpace(strings.Repeat("k=[1,1] ", 10_000)),
	} {
		if got, err := run(text); got != want || err != nil {
			t.Errorf("%.80s: got %.80q, %v; want %.80q", text, got, err, want)
		}
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "expected an operation",
		"inner()":                      "expected an operation",
		`left(tbl(A,"a"))`:             "the operations are",
		`inner(tbl(A,a))`:              "double quotes",
		`inner(tbl(A,"a")`:             "expected , or )",
		`tbl(A,"a"))`:                  "expected the end",
		`outer(tbl(A,"9=x 10=y"))`:     `A is not sorted`,
		strings.Repeat("inner(", 1000): "nested more than",
	} {
		if _, err := run(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", text, err, want)
		}
	}
}

func TestTooManyValuesForOneKeyAreRefused(t *testing.T) {
	lines := record.Framing{Separator: "=", KeyFields: 1}.NewReader(strings.NewReader("a=123\nb=12\nb=34\n"), 1000)
	r := NewReader(&Expression{Operation: Read}, []Table{{Reader: lines, Name: "A"}}, 1000)
	r.(*reader).tables[0].limit = 3
	if _, err := r.Read(); err == nil || !strings.Contains(err.Error(), `values for the key "b"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzJoin(f *testing.F) {
	f.Add(`outer(tbl(A,"a=1 a=2"),override(inner(tbl(B,"a=3\t")),outer(tbl(C,"b"))),)`)
	f.Fuzz(func(_ *testing.T, text string) { _, _ = run(text) })
}
