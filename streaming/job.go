// Package streaming says what a Hadoop Streaming job means: its typed
// description, its counters and its events. It starts no process.
package streaming

import (
	"slices"
	"time"

	"streaming/streaming/builtin"
	"streaming/streaming/conf"
	"streaming/streaming/format"
	"streaming/streaming/key"
	"streaming/streaming/record"
)

// Job is a validated job. NewJob makes one from properties.
type Job struct {
	ID        string // as in job_1704164645678_0001
	Name      string
	LaunchDir string     // where relative local paths start
	Conf      *conf.Conf // completed as Hadoop's own client would
	Warnings  []string
	Secrets   []string // NAME=value settings from outside Conf, such as a workflow's, to keep out of logs
	Engine    Engine

	Inputs      []string // paths, URIs and globs
	Input       format.Input
	OutputDir   string
	Output      format.Output
	OutputTypes record.Schema // as declared; an empty SequenceFile names these
	Overwrite   bool
	MarkSuccess bool

	Mapper, Combiner, Reducer Stage
	TableMappers              []Stage // if set, one for each of Input.Tables, in place of Mapper
	Reducers                  int

	Partitioner      key.Partitioner
	Ranges           *key.RangeOptions // if set, the engine makes the partitioner from this file
	PartitionProgram Command           // if set, it reads keys and prints a number for each
	Order            key.Order
	TotalOrder       bool // every key of a part sorts before those of the next

	Files, Archives []Shipment
	LibJars         []string
	Env             []string // NAME=value, from -cmdenv
	WorkDir         string   // if set, tasks run here and not in private folders

	Parallel  int   // 0 leaves it to the engine
	Memory    int64 // 0 leaves it to the engine
	TempDir   string
	MaxRecord int
	Timeout   time.Duration // of a task's silence; 0 for none

	ExitIsFailure  bool
	AllowEarlyExit bool
	ReporterPrefix string
	EnvLimit       int // longest property value given to a task; -1 for no limit
}

// InputPaths lists the inputs, and the paths of the tables that some formats read in their place.
func (job *Job) InputPaths() []string {
	paths := slices.Clone(job.Inputs)
	for _, table := range job.Input.Tables {
		paths = append(paths, table.Paths...)
	}
	return paths
}

// MapperOf returns the mapper that reads a split.
func (job *Job) MapperOf(split format.Split) Stage {
	if len(job.TableMappers) > 0 {
		return job.TableMappers[split.Table]
	}
	return job.Mapper
}

// DescribePartitioner says how each key's reducer is picked.
func (job *Job) DescribePartitioner() string {
	switch {
	case job.TotalOrder:
		return "by key range, so that the parts together are sorted"
	case job.Ranges != nil:
		return job.Ranges.String()
	case len(job.PartitionProgram.Argv) > 0:
		return job.PartitionProgram.Line
	default:
		return job.Partitioner.String()
	}
}

// Engine says what runs a job.
type Engine int

// The engines.
const (
	EngineLocal Engine = iota
	EngineYARN
	EngineJava // Hadoop's own client in a JVM, for jobs with users' classes
)

// Stage is a job's mapper, combiner or reducer.
type Stage struct {
	Kind     StageKind
	Command  Command           // of a Program
	Builtin  builtin.Factory   // of a Builtin
	Then     []builtin.Factory // the mappers of a chain, which take the output in turn
	In, Out  record.Framing    // a Program's stdin and stdout
	Env      []string          // NAME=value for the phase's tasks; see TaskEnv
	Attempts int
	Debug    Command // runs after a failed attempt
}

func (s Stage) passesOn() bool { return s.Kind == Identity && len(s.Then) == 0 }

// StageKind says what does a stage's work.
type StageKind int

// The kinds of stage.
const (
	Absent StageKind = iota
	Identity
	Program
	Builtin
	JavaClass // only under EngineJava
)
