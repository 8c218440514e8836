package local

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"streaming/streaming"
	"streaming/streaming/format"
	"streaming/streaming/record"
)

// A longer pipeline would not be read.
const maxReproducedSplits = 4

var tabbedLines = record.Framing{Protocol: record.Lines, Separator: "\t", KeyFields: 1}

// addReproduction gives a failure the shell line that runs its command on its input.
func (a *attempt) addReproduction(failure *streaming.TaskError, command streaming.Command) {
	job := a.job
	switch {
	case a.id.Phase == streaming.Map && job.Input.Kind == format.JoinInput: // no shell line gives the mapper's input
	case a.id.Phase == streaming.Map && command.Line == job.Mapper.Command.Line:
		failure.Reproduce = a.mapperLine(a.id)
	case a.id.Phase == streaming.Map && command.Line == job.Combiner.Command.Line && a.sortCanStandIn():
		failure.Reproduce = a.shellLine(command, a.id, a.sortedLine(a.id.Task, a.id.Task+1))
	case a.id.Phase == streaming.Map:
	case a.sortCanStandIn() && job.Reducers == 1 && job.Combiner.Kind == streaming.Absent && len(a.splits) <= maxReproducedSplits:
		failure.Reproduce = a.shellLine(command, a.id, a.sortedLine(0, len(a.splits)))
	default:
		saved := filepath.Join(job.LaunchDir, "reduce-input")
		part := filepath.Join(saved, fmt.Sprintf("part-%05d", a.id.Task))
		failure.Reproduce = a.shellLine(command, a.id, streaming.ShellQuote("cat", part))
		failure.Hint = strings.TrimSpace(failure.Hint + " To save the reducer's input for the line below, run the job with " +
			streaming.ShellQuote("-reducer", "cat", "-output", "file://"+saved) + " in place of its own.")
	}
}

// shellLine sets -cmdenv, and of the many properties only those that the command's scripts name.
func (a *attempt) shellLine(command streaming.Command, id streaming.Attempt, feed string) string {
	named := a.folders.NamedVariables(command, slices.Concat(a.variables, a.taskVariables(id)))
	return a.folders.Reproduce(command, slices.Concat(named, a.userVariables(id)), feed)
}

func (a *attempt) mapperLine(id streaming.Attempt) string {
	return a.shellLine(a.job.Mapper.Command, id, a.splits[id.Task].ShellCommand(!a.job.Mapper.In.ValuesOnly))
}

// sortCanStandIn reports whether sortedLine gives what the shuffle would.
func (e *execution) sortCanStandIn() bool {
	return e.job.Input.Kind != format.JoinInput &&
		e.job.Mapper.Kind == streaming.Program && e.job.Mapper.Out == tabbedLines && e.job.Order.Plain(record.Text) &&
		e.job.Reducer.In.Protocol == record.Lines && e.job.Reducer.In.Separator == "\t"
}

func (a *attempt) sortedLine(first, end int) string {
	var mappers []string
	for task := first; task < end; task++ {
		mappers = append(mappers, a.mapperLine(streaming.Attempt{Job: a.id.Job, Phase: streaming.Map, Task: task}))
	}
	const addMissingTabs = `awk '{print $0 (/\t/ ? "" : "\t")}'`
	return "{ " + strings.Join(mappers, "; ") + "; } | " + addMissingTabs + ` | LC_ALL=C sort -s -t "$(printf '\t')" -k1,1`
}
