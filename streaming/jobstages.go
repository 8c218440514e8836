package streaming

import (
	"net/url"
	"strings"

	"streaming/streaming/conf"
	"streaming/streaming/format"
	"streaming/streaming/record"
)

// SetStage sets MapperProperty, CombinerProperty or ReducerProperty to a command
// line or a class name, in the encoding that Hadoop uses. Naming a class that
// can run commands, such as PipeMapper, keeps the command that the property already has.
// Anything else replaces a chain that was named earlier.
func SetStage(c *conf.Conf, property, commandOrClass string) {
	for _, p := range []stageProperties{mapperProperties, combinerProperties, reducerProperties} {
		if p.command != property {
			continue
		}
		for _, class := range []string{p.pipeClass, p.chainClass} {
			if class != "" && sameClass(commandOrClass, class) {
				c.Set(p.class, class)
				return
			}
		}
		if p.chainClass != "" && sameClass(c.Get(p.class, ""), p.chainClass) {
			c.Unset(p.class)
		}
	}
	c.Set(property, url.QueryEscape(commandOrClass))
}

// stageProperties say where one stage is configured.
type stageProperties struct{ command, class, pipeClass, chainClass string }

var (
	mapperProperties   = stageProperties{MapperProperty, "mapred.mapper.class", pipeMapperClass, chainMapperClass}
	combinerProperties = stageProperties{CombinerProperty, "mapred.combiner.class", pipeCombinerClass, ""}
	reducerProperties  = stageProperties{ReducerProperty, "mapred.reducer.class", pipeReducerClass, chainReducerClass}
)

func (r *jobReader) readReducers() {
	if r.Get(ReducerProperty, "") == "NONE" || r.Get(ReducersProperty, "") == "NONE" {
		r.Set(ReducersProperty, "0")
	}
	r.SetDefault(ReducersProperty, "1")
	if r.job.Reducers = r.within(ReducersProperty, 1, 0, maxReducers); r.job.Reducers == 0 {
		r.Unset(ReducerProperty)
		r.Unset(CombinerProperty)
	}
}

func (r *jobReader) readStages() {
	job := r.job
	if strings.EqualFold(r.Get(ReducerProperty, ""), "aggregate") {
		SetStage(r.Conf, ReducerProperty, aggregateClass)
		SetStage(r.Conf, CombinerProperty, aggregateCombinerClass)
	}
	job.Mapper = readStage[mapperClass](r, mapperProperties, Identity)
	job.Reducer = Stage{Kind: Identity}
	if job.Reducers > 0 {
		job.Combiner = readStage[reducerClass](r, combinerProperties, Absent)
		job.Reducer = readStage[reducerClass](r, reducerProperties, Identity)
	}
	r.readPhase(&job.Mapper, "map", MapDebugProperty)
	r.readPhase(&job.Reducer, "reduce", ReduceDebugProperty)
	job.Combiner.In, job.Combiner.Out = job.Reducer.In, job.Reducer.Out // Hadoop's combiner is a reducer
	if job.Mapper.In.Protocol == record.Lines {
		job.Mapper.In.ValuesOnly = r.enabled("stream.map.input.ignoreKey", r.readsPlainText())
	}

	if job.Mapper.Kind == Program {
		r.Set("mapred.map.runner.class", pipeRunnerClass)
	}
	r.declareOutput(job.Mapper, "stream.map.output", "mapreduce.map.output")
	if job.Reducers == 0 {
		r.declareOutput(job.Mapper, "stream.map.output", "mapreduce.job.output")
	}
	if !r.isChain(reducerProperties) || r.has("stream.reduce.output") { // a chain's program need not be its last stage
		r.declareOutput(job.Reducer, "stream.reduce.output", "mapreduce.job.output")
	}
}

func (r *jobReader) readsPlainText() bool { return r.job.Input.Kind == format.TextInput }

func readStage[T mapperClass | reducerClass](r *jobReader, p stageProperties, unset StageKind) Stage {
	text, err := url.QueryUnescape(r.Get(p.command, ""))
	r.check(p.command, err)
	if r.namesClass(text) {
		r.Unset(p.command)
		r.Set(p.class, text)
		text = ""
	}
	switch {
	case r.isChain(p):
		return r.readChain(p)
	case text != "":
		r.Set(p.class, p.pipeClass)
		return Stage{Kind: Program, Command: r.command(p.command, text)}
	case r.Get(p.class, p.pipeClass) == p.pipeClass:
		if r.has(p.class) && p == mapperProperties { // the other two pass records on
			r.fail("PipeMapper has no command to run; give one, as in -mapper cat")
		}
		r.Unset(p.class)
		return Stage{Kind: unset}
	}
	build, known := readClass[T](r, p.class, describe(p.command))
	return classStage(r, build, known, p.command)
}

func classStage[T mapperClass | reducerClass](r *jobReader, build T, known bool, property string) Stage {
	switch {
	case !known:
		return Stage{Kind: JavaClass}
	case build == nil:
		return Stage{Kind: Identity}
	}
	factory, err := build(r)
	r.check(property, err)
	return Stage{Kind: Builtin, Builtin: factory}
}

func (r *jobReader) command(property, line string) Command {
	command, err := ParseCommand(line)
	r.check(property, err)
	return command
}

// readPhase reads the properties whose names differ only in "map" or "reduce".
func (r *jobReader) readPhase(stage *Stage, phase, debugProperty string) {
	stage.In = r.framing("stream."+phase+".input", "writer", "InputWriter")
	stage.Out = r.framing("stream."+phase+".output", "reader", "OutputReader")
	stage.Out.KeyFields = max(r.number("stream.num."+phase+".output.key.fields", 1), 1)
	stage.Env = readPhaseEnv(r.Conf, "mapreduce."+phase+".env")
	stage.Attempts = max(r.number("mapreduce."+phase+".maxattempts", 4), 1)
	if line := r.Get(debugProperty, ""); line != "" {
		stage.Debug = r.command(debugProperty, line)
	}
}

func (r *jobReader) framing(pipe, role, classSuffix string) record.Framing {
	framing := record.Framing{Separator: r.separator(pipe + ".field.separator")}
	name, known := r.Get(pipe, "text"), false
	for i, p := range protocols {
		if strings.EqualFold(p.name, name) {
			framing.Protocol, known = record.Protocol(i), true
		}
	}
	if !known {
		r.warn("%s=%s is not text, keyonlytext, rawbytes or typedbytes; as in Hadoop, it means text", pipe, name)
	}
	r.Set(pipe+"."+role+".class", hadoopPackage+protocols[framing.Protocol].classPrefix+classSuffix)
	return framing
}

// declareOutput tells Hadoop the types that a program's output has.
func (r *jobReader) declareOutput(stage Stage, pipe, prefix string) {
	if stage.Kind == Program || r.has(pipe) {
		r.Set(prefix+".key.class", hadoopPackage+protocols[stage.Out.Protocol].keyClass)
		r.Set(prefix+".value.class", hadoopPackage+protocols[stage.Out.Protocol].valueClass)
	}
}
