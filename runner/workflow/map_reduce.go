package workflow

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"streaming/runner"
	"streaming/runner/history"
	"streaming/runner/workflow/definition"
	"streaming/streaming"
	"streaming/streaming/conf"
)

// mapReduce is an ordinary job, whether of programs or of Java classes.
type mapReduce struct {
	prepare *fsAction
	job     *streaming.Job // nil while some of its properties are pending
}

func (s *scope) mapReduce(n *definition.Node) *mapReduce {
	e := n.Body
	c := s.configuration(e, func(c *conf.Conf) { s.streaming(c, e.Child("streaming")) })
	a := &mapReduce{prepare: &fsAction{conf: c, operations: s.operations(e.Child("prepare"))}}
	c.SetDefault(streaming.NameProperty, fmt.Sprintf("oozie:action:T=map-reduce:W=%s:A=%s:ID=%s", s.w.Name, n.Name, s.w.ID))
	c.Set("oozie.job.id", s.w.ID)
	c.Set("oozie.action.id", s.w.ID+"@"+n.Name)
	c.Unset(streaming.IDProperty)
	s.shipWithJob(c, e)
	if s.err != nil || s.incomplete || s.run == nil && !checkable(c) {
		return a
	}
	job, err := s.newJob(c, e)
	if err != nil {
		s.fail(e.Position, "action %q: %w", n.Name, err)
		return a
	}
	a.job, job.Secrets = job, s.w.secrets.sources()
	s.spareInputs(a.prepare, job.InputPaths())
	return a
}

func (s *scope) newJob(c *conf.Conf, e *definition.Element) (*streaming.Job, error) {
	if e.Child("streaming") == nil && c.Get(streaming.MapperProperty, "") == "" {
		return s.newClassJob(c)
	}
	for _, required := range []string{streaming.InputProperty, streaming.OutputProperty} {
		if c.Get(required, "") == "" {
			return nil, fmt.Errorf("its <configuration> needs the property %s (or %s)", conf.OldNames(required)[0], required)
		}
	}
	return streaming.NewJob(c, s.w.host.LaunchDir)
}

// checkable reports whether a job can be checked in spite of pending values: it
// can if they are only in its paths and its name.
func checkable(c *conf.Conf) bool {
	for name, value := range c.All() {
		if isPending(name+value) && name != streaming.InputProperty && name != streaming.OutputProperty && name != streaming.NameProperty {
			return false
		}
	}
	return true
}

func (s *scope) streaming(c *conf.Conf, e *definition.Element) {
	for _, stage := range [][2]string{{"mapper", streaming.MapperProperty}, {"reducer", streaming.ReducerProperty}} {
		if child := e.Child(stage[0]); child != nil {
			line := s.commandLine(child.Text)
			if line == "" && !s.incomplete {
				s.fail(child.Position, "<%s> is empty", child.Name)
			}
			streaming.SetStage(c, stage[1], line)
		}
	}
	if reader := e.Child("record-reader"); reader != nil {
		c.Set(streaming.RecordReaderProperty, s.text(reader.Text))
	}
	for _, mapping := range e.All("record-reader-mapping") {
		name, value := s.assignment(mapping)
		c.Set("stream.recordreader."+name, value)
	}
	for _, env := range e.All("env") {
		// As in Hadoop the element may list several variables, but a value cannot add one.
		name, value := s.assignment(env)
		if strings.Contains(value, " ") && !strings.Contains(env.Raw, " ") {
			streaming.SetEnv(c, name, value)
		} else {
			streaming.AddEnv(c, name+"="+value)
		}
	}
}

func (s *scope) assignment(e *definition.Element) (name, value string) {
	text := s.text(e.Text)
	name, value, found := strings.Cut(text, "=")
	if (!found || name == "") && !isPending(text) {
		s.fail(e.Position, "<%s> must have the form NAME=value", e.Name)
	}
	return name, value
}

func (a *mapReduce) String() string {
	if a.job == nil {
		return a.prepare.before("a job whose settings depend on earlier actions")
	}
	text := strings.Join(a.job.Inputs, ",") + " -> " + a.job.OutputDir
	if a.job.Engine == streaming.EngineJava {
		return a.prepare.before(text + ", in a JVM")
	}
	for _, stage := range []streaming.Stage{a.job.Mapper, a.job.Reducer} {
		if stage.Kind == streaming.Program {
			text += " [" + stage.Command.Line + "]"
		}
	}
	return a.prepare.before(text)
}

func (a *mapReduce) run(ctx context.Context, r *Run, step *Step) error {
	if err := a.prepare.run(ctx, r, step); err != nil {
		return err
	}
	step.ExternalID = a.job.ID
	r.save(*step)
	log := r.log.Job(step.Name)
	counters, err := history.RunJob(ctx, a.job, runner.Run, func(e streaming.Event) {
		if submitted, ok := e.(streaming.Submitted); ok {
			step.ExternalID = submitted.JobID
			r.save(*step)
		}
		log(e)
	})
	step.Counters = cmp.Or(counters, &streaming.Counters{})
	return withCode(codeFailed, suggestPrepare(err))
}
