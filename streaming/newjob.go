package streaming

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"streaming/streaming/conf"
	"streaming/streaming/record"
)

const (
	defaultMaxRecord = 256 << 20
	maxReducers      = 100_000
	minMemory        = 1 << 20
)

// NewJob turns properties into a Job, or returns a *UsageError. It leaves c as it
// is: the job gets a copy, completed with what Hadoop's own client would add.
func NewJob(c *conf.Conf, launchDir string) (*Job, error) {
	if err := c.Check(); err != nil {
		return nil, &UsageError{err}
	}
	job := &Job{Conf: c.Clone(), LaunchDir: launchDir}
	r := &jobReader{Conf: job.Conf, job: job}
	r.readIdentity()
	r.readShipments()
	r.readInput()
	r.readReducers()
	r.readOrder()
	r.readPartitioner()
	r.readStages()
	r.readOutput()
	r.checkKeyFields()
	r.checkTuples()
	r.readResources()
	r.readTaskRules()
	r.readEngine()
	if r.err != nil {
		return nil, &UsageError{r.err}
	}
	return job, nil
}

func (r *jobReader) readIdentity() {
	r.SetDefault(NameProperty, "streamjob")
	r.job.Name = r.Get(NameProperty, "")
	r.job.ID = cmp.Or(r.Get(IDProperty, ""), newJobID())
	numbers, prefixed := strings.CutPrefix(r.job.ID, "job_")
	if !prefixed || strings.Count(numbers, "_") != 1 || strings.Trim(numbers, "0123456789") != "_" {
		r.fail("%s must look like job_1704164645678_0001, not %q", IDProperty, r.job.ID)
	}
}

var lastJob struct {
	sync.Mutex
	millis int64
}

// newJobID tells processes apart by their ids, and one process's jobs by time.
func newJobID() string {
	lastJob.Lock()
	defer lastJob.Unlock()
	lastJob.millis = max(lastJob.millis+1, time.Now().UnixMilli())
	return fmt.Sprintf("job_%013d_%04d", lastJob.millis, os.Getpid()%10_000)
}

func (r *jobReader) readResources() {
	job := r.job
	job.Parallel = r.within(ParallelProperty, 0, 1, 4096)
	if job.Memory = r.size(MemoryProperty, 0); job.Memory != 0 && job.Memory < minMemory {
		r.fail("%s must be at least 1M, not %d bytes", describe(MemoryProperty), job.Memory)
	}
	maxRecord := r.size(MaxRecordProperty, defaultMaxRecord)
	if maxRecord > record.LargestLimit {
		r.fail("%s may be at most 1G", MaxRecordProperty)
	}
	job.MaxRecord = int(maxRecord)
	job.TempDir = r.localPath(cmp.Or(r.Get(TempDirProperty, ""), os.TempDir()))
	if dir := r.Get(WorkDirProperty, ""); dir != "" {
		job.WorkDir = r.localPath(dir)
	}
}

func (r *jobReader) readTaskRules() {
	const century = 100 * 365 * 24 * 3600 * 1000 // longer ones would overflow
	job := r.job
	job.Timeout = time.Duration(min(max(r.number("mapreduce.task.timeout", 600_000), 0), century)) * time.Millisecond
	job.ExitIsFailure = r.enabled("stream.non.zero.exit.is.failure", true)
	job.AllowEarlyExit = r.enabled(EarlyExitProperty, r.number("stream.minRecWrittenToEnableSkip_", 1) <= 0) // Hadoop's own switch
	job.ReporterPrefix = r.Get("stream.stderr.reporter.prefix", "reporter:")
	job.EnvLimit = max(r.number("stream.jobconf.truncate.limit", -1), -1)
	job.Env = readEnv(r.Conf)
}

func (r *jobReader) readEngine() {
	job := r.job
	switch framework := r.Get(FrameworkProperty, "local"); strings.ToLower(strings.TrimSpace(framework)) {
	case "local":
	case "yarn":
		job.Engine = EngineYARN
	default:
		r.fail("%s must be local or yarn, not %q", FrameworkProperty, framework)
	}
	r.noteJavaOnlyClasses()
	if r.needsJava || r.Get(EngineProperty, "") == "java" {
		job.Engine = EngineJava
		return // a user's format may need neither an input nor an output
	}
	for _, tolerance := range []string{"mapreduce.map.failures.maxpercent", "mapreduce.reduce.failures.maxpercent"} {
		if job.Engine == EngineLocal && r.Get(tolerance, "0") != "0" {
			r.warnIfSet(tolerance, "on this machine: a task that keeps failing fails the job")
		}
	}
	if len(job.Inputs) == 0 {
		r.fail("-input is required: name the files or folders to read")
	}
	if job.OutputDir == "" {
		r.fail("-output is required: name the folder to create")
	}
}

// OnYARN reports whether the properties send jobs to a cluster.
func OnYARN(c *conf.Conf) bool {
	return strings.EqualFold(strings.TrimSpace(c.Get(FrameworkProperty, "")), "yarn")
}

// LocalOnly names the features in use that only the local engine has, so that
// another engine can refuse the job rather than drop them.
func (job *Job) LocalOnly() []string {
	var features []string
	for _, feature := range []struct {
		name string
		used bool
	}{
		{"-totalorder", job.TotalOrder},
		{"-folderperkey", job.Output.FolderPerKey},
		{"-nobaretab", job.Output.DropBareTab},
		{"-overwrite", job.Overwrite},
		{"-workdir", job.WorkDir != ""},
		{"a program as -partitioner", job.PartitionProgram.Line != ""},
		{EarlyExitProperty, job.AllowEarlyExit && job.Conf.Get(EarlyExitProperty, "") != ""},
	} {
		if feature.used {
			features = append(features, feature.name)
		}
	}
	return features
}
