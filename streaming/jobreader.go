package streaming

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"streaming/streaming/conf"
)

// jobReader fills in a Job from its properties. It keeps the first error and
// reads on, so that each step can be written as if all were well.
type jobReader struct {
	*conf.Conf
	job       *Job
	err       error
	needsJava bool
	keySpecs  []keySpec // those that are in effect
}

func (r *jobReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *jobReader) check(property string, err error) {
	if err != nil {
		r.fail("%s: %w", describe(property), err)
	}
}

func (r *jobReader) warn(format string, args ...any) {
	r.job.Warnings = append(r.job.Warnings, fmt.Sprintf(format, args...))
}

// Get takes an empty value for none, because Hadoop's tasks read the job from a file that drops those.
func (r *jobReader) Get(property, fallback string) string {
	return cmp.Or(r.Conf.Get(property, ""), fallback)
}

func (r *jobReader) has(property string) bool { return r.Get(property, "") != "" }

func (r *jobReader) required(property, user string) string {
	if !r.has(property) {
		r.fail("%s needs -D %s=...", user, property)
	}
	return r.Get(property, "")
}

func (r *jobReader) number(property string, fallback int) int {
	n, err := r.Int(property, fallback)
	if err != nil {
		r.fail("%s must be a whole number, not %q", describe(property), r.Get(property, ""))
	}
	return n
}

func (r *jobReader) within(property string, fallback, least, most int) int {
	n := r.number(property, fallback)
	if r.has(property) && (n < least || n > most) {
		r.fail("%s must be from %d to %d, not %d", describe(property), least, most, n)
	}
	return n
}

// enabled reads a switch. Hadoop goes on with the default when it cannot read one
// of its own, and so must we.
func (r *jobReader) enabled(property string, fallback bool) bool {
	on, err := r.Bool(property, fallback)
	switch {
	case err == nil:
	case strings.HasPrefix(property, "streaming."):
		r.fail("%w", err)
	default:
		r.warn("%v; it counts as %t", err, fallback)
	}
	return on
}

func (r *jobReader) size(property string, fallback int64) int64 {
	n, err := r.Size(property, fallback)
	if err != nil {
		r.fail("%s must be a size such as 64K, 512M or 2G, not %q", describe(property), strings.TrimSpace(r.Get(property, "")))
	}
	return n
}

// separator reads a field separator, which is a tab by default.
func (r *jobReader) separator(property string) string {
	separator := r.Get(property, "\t")
	if _, set := r.Raw(property); set && !r.has(property) {
		r.warn("%s is empty; as in Hadoop, that means a tab (-nobaretab drops the one after a bare key)", property)
	}
	if separator == `\t` {
		r.warn(`%s is a backslash and a t, not a tab; a tab is the default, and $'\t' in bash`, property)
	}
	return separator
}

func (r *jobReader) localPath(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.job.LaunchDir, path)
}

// describe names a property as most users know it: by its flag, if it has one.
func describe(property string) string {
	flag, ok := map[string]string{
		MapperProperty: "mapper", CombinerProperty: "combiner", ReducerProperty: "reducer",
		ReducersProperty: "numReduceTasks", PartitionerProperty: "partitioner",
		InputFormatProperty: "inputformat", RecordReaderProperty: "inputreader", OutputFormatProperty: "outputformat",
		MapDebugProperty: "mapdebug", ReduceDebugProperty: "reducedebug", LibJarsProperty: "libjars",
		ParallelProperty: "parallel", MemoryProperty: "memory", SplitSizeProperty: "splitsize",
	}[property]
	if !ok {
		return property
	}
	return "-" + flag
}
