package local

import (
	"fmt"
	"strconv"
	"strings"

	"streaming/streaming"
	"streaming/streaming/conf"
	"streaming/streaming/storage"
)

// Linux starts no program that is given a longer variable.
const maxVariable = 128<<10 - 1

// jobProperties are the job's own, with those that Hadoop adds as it starts a job.
func (e *execution) jobProperties() *conf.Conf {
	properties := e.job.Conf.Clone()
	properties.AddDefaults()
	if sandboxed, _ := storage.SandboxIsDefault(properties); sandboxed {
		properties.Set(storage.DefaultFSProperty, storage.SandboxURI)
	}
	properties.SetDefault(storage.DefaultFSProperty, "file:///")
	properties.Set("mapreduce.job.id", e.job.ID)
	properties.Set("mapreduce.job.maps", strconv.Itoa(len(e.splits)))
	properties.Set("mapreduce.job.local.dir", e.folders.Shared())
	properties.Set(streaming.OutputProperty, e.outputDir.URI())
	properties.Set(streaming.InputProperty, streaming.JoinPaths(e.inputURIs))
	properties.Set("mapreduce.input.fileinputformat.numinputfiles", strconv.Itoa(e.files))
	properties.SetDefault("mapreduce.job.user.name", storage.UserName())
	setShipments(properties, streaming.CacheFilesProperty, e.job.Files)
	setShipments(properties, streaming.CacheArchivesProperty, e.job.Archives)
	return properties
}

// jobVariables also names the properties with references that a task may yet fill in.
func (e *execution) jobVariables() (env, unexpanded []string) {
	for name, value := range e.properties.All() {
		if value != "" { // Hadoop's tasks never see an empty one
			env = e.appendProperty(env, name, value)
		}
		if strings.Contains(value, "${") {
			unexpanded = append(unexpanded, name)
		}
	}
	return env, unexpanded
}

func setShipments(properties *conf.Conf, name string, shipments []streaming.Shipment) {
	var items []string
	for _, s := range shipments {
		items = append(items, s.String())
	}
	if len(items) > 0 {
		properties.Set(name, strings.Join(items, ","))
	}
}

// taskProperties are those of the attempt with that id, with side files where this one has them.
func (a *attempt) taskProperties(id streaming.Attempt) [][2]string {
	own := [][2]string{
		{"mapreduce.task.output.dir", a.files.SideDir()},
		{"mapreduce.task.id", id.TaskID()},
		{"mapreduce.task.attempt.id", id.String()},
		{"mapreduce.task.ismap", strconv.FormatBool(id.Phase == streaming.Map)},
		{"mapreduce.task.partition", strconv.Itoa(id.Task)},
	}
	if file, named := a.splitOf(id).File(); named {
		own = append(own, [][2]string{
			{"mapreduce.map.input.file", file.Path.URI()},
			{"mapreduce.map.input.start", strconv.FormatInt(file.Start, 10)},
			{"mapreduce.map.input.length", strconv.FormatInt(file.Length, 10)},
		}...)
	}
	return own
}

// taskVariables are an attempt's properties, and those of the job that refer to them.
func (a *attempt) taskVariables(id streaming.Attempt) (env []string) {
	expand := a.expander(id)
	for _, name := range a.unexpanded {
		env = a.appendProperty(env, name, expand(a.properties.Get(name, "")))
	}
	for _, property := range a.taskProperties(id) {
		env = a.appendProperty(env, property[0], property[1])
	}
	return env
}

// userVariables are those of -cmdenv and its kin.
func (a *attempt) userVariables(id streaming.Attempt) []string {
	env, expand := a.job.TaskEnv(id.Phase), a.expander(id)
	for i, variable := range env {
		env[i] = expand(variable)
	}
	return env
}

// expander fills in the ${} references that only a running task can. It copies the
// job's properties at most once, since a site file may have many with references.
func (a *attempt) expander(id streaming.Attempt) func(text string) string {
	var properties *conf.Conf
	return func(text string) string {
		if !strings.Contains(text, "${") {
			return text
		}
		if properties == nil {
			properties = a.properties.Clone()
			for _, property := range a.taskProperties(id) {
				properties.Set(property[0], property[1])
			}
		}
		return properties.Expand(text)
	}
}

// appendProperty adds a property under its name and its old names.
func (e *execution) appendProperty(env []string, name, value string) []string {
	if limit := e.job.EnvLimit; limit >= 0 && len(value) > limit {
		runes := []rune(value)
		value = string(runes[:min(limit, len(runes))])
	}
	for _, spelling := range append([]string{name}, conf.OldNames(name)...) {
		variable := conf.VariableName(spelling) + "=" + value
		if len(variable) > maxVariable {
			variable = variable[:maxVariable]
			e.warn(fmt.Sprintf("Tasks see only the first 128 KiB of %s, the most that an environment variable holds.", name))
		}
		env = append(env, variable)
	}
	return env
}
