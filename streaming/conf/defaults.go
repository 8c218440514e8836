package conf

import "sync"

// defaults are those of Hadoop's default properties that scripts and ${} refer to.
// They never steer a job: the code that reads a property has its own fallback.
var defaults = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"hadoop.tmp.dir":                             "/tmp/hadoop-${user.name}",
		"io.file.buffer.size":                        "4096",
		"mapreduce.framework.name":                   "local",
		"mapreduce.job.queuename":                    "default",
		"mapreduce.map.cpu.vcores":                   "1",
		"mapreduce.map.maxattempts":                  "4",
		"mapreduce.map.memory.mb":                    "-1",
		"mapreduce.output.fileoutputformat.compress": "false",
		"mapreduce.reduce.cpu.vcores":                "1",
		"mapreduce.reduce.maxattempts":               "4",
		"mapreduce.reduce.memory.mb":                 "-1",
		"mapreduce.task.io.sort.mb":                  "100",
		"mapreduce.task.timeout":                     "600000",
	}
})

// AddDefaults sets the defaults that scripts look for in their environment.
func (c *Conf) AddDefaults() {
	for name, value := range defaults() {
		c.SetDefault(name, value)
	}
}
