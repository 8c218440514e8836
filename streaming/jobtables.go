package streaming

import (
	"errors"
	"slices"
	"strings"

	"streaming/streaming/builtin"
	"streaming/streaming/conf"
	"streaming/streaming/format"
	"streaming/streaming/format/join"
	"streaming/streaming/record"
)

const (
	joinProperty        = "mapreduce.join.expr"
	pathFormatsProperty = "mapreduce.input.multipleinputs.dir.formats"
	pathMappersProperty = "mapreduce.input.multipleinputs.dir.mappers"
)

// readTables reads the inputs of the formats that take them from a property.
func (r *jobReader) readTables() {
	switch in := &r.job.Input; {
	case !in.HasTables():
	case OnYARN(r.Conf):
		r.needJava("on YARN, " + r.Get(InputFormatProperty, "") + " needs Hadoop's own client")
	case in.Kind == format.JoinInput:
		r.readJoin()
	default:
		for _, entry := range r.classesByPath(pathFormatsProperty, "DelegatingInputFormat") {
			r.addTable(pathFormatsProperty, entry.class, entry.path)
		}
	}
}

func (r *jobReader) readJoin() {
	const comparator = "mapreduce.join.keycomparator"
	if r.has(comparator) {
		r.useJavaClass(comparator, r.Get(comparator, ""), nil)
	}
	expression, sources, err := join.Parse(r.required(joinProperty, "CompositeInputFormat"))
	if !errors.Is(err, join.ErrUnknownOperation) || !r.handToJava() {
		r.check(joinProperty, err)
	}
	r.job.Input.Join = expression
	for _, source := range sources {
		r.addTable(joinProperty, source.Class, splitPaths(source.Paths)...)
	}
}

func (r *jobReader) addTable(property, class string, paths ...string) {
	kind, _, _ := findClass[format.InputKind](r, class, property)
	if (format.Input{Kind: kind}).HasTables() {
		r.fail("%s: %s cannot read one table; name the format of its files", property, class)
	}
	for i, path := range paths {
		paths[i] = r.inWorkingDir(path)
	}
	r.job.Input.Tables = append(r.job.Input.Tables, format.Table{Kind: kind, Paths: paths})
}

// checkTuples refuses a job that would see a join's tuples as objects, since we only print them.
func (r *jobReader) checkTuples() {
	job := r.job
	if job.Input.Join == nil || !job.Input.Join.MakesTuples() {
		return
	}
	isBinary := func(s Stage) bool { return s.In.Protocol == record.RawBytes || s.In.Protocol == record.Typed }
	consumer := job.Mapper
	if consumer.passesOn() && job.Reducers > 0 {
		consumer = job.Reducer
	}
	if consumer.Kind == Program && isBinary(consumer) || consumer.passesOn() && job.Output.Kind.IsSequence() {
		r.needJava("a join's tuples are built in only as text, not for rawbytes, typedbytes or a SequenceFile")
	}
}

type pathClass struct{ path, class string }

// classesByPath reads PATH;CLASS,PATH;CLASS. Of a path's entries, the last one counts.
func (r *jobReader) classesByPath(property, user string) (entries []pathClass) {
	for item := range strings.SplitSeq(strings.TrimRight(r.required(property, user), ","), ",") {
		path, class, _ := strings.Cut(item, ";")
		if path == "" || class == "" {
			r.fail("%s must be a list of PATH;CLASS, but holds %q; quote it, or a shell ends the command at the ;", property, item)
			return nil
		}
		if len(path) > 1 {
			path = strings.TrimSuffix(path, "/")
		}
		entries = append(slices.DeleteFunc(entries, func(e pathClass) bool { return e.path == path }), pathClass{path, class})
	}
	return entries
}

// QualifyTables applies qualify to each path in the properties that name tables.
func QualifyTables(c *conf.Conf, qualify func(path string) string) {
	if expression := c.Get(joinProperty, ""); expression != "" {
		c.Set(joinProperty, join.ReplacePaths(expression, func(list string) string {
			paths := splitPaths(list)
			for i, path := range paths {
				paths[i] = qualify(path)
			}
			return strings.Join(paths, ",")
		}))
	}
	for _, property := range []string{pathFormatsProperty, pathMappersProperty} {
		items := c.List(property)
		for i, item := range items {
			path, class, _ := strings.Cut(item, ";")
			items[i] = qualify(path) + ";" + class
		}
		if len(items) > 0 {
			c.Set(property, strings.Join(items, ","))
		}
	}
}

// delegatingMapper gives each table the mapper that is listed for its path.
func delegatingMapper(r *jobReader) (builtin.Factory, error) {
	if r.job.Input.Kind != format.DelegatingInput {
		return nil, errors.New("DelegatingMapper needs -inputformat DelegatingInputFormat")
	}
	mappers := r.classesByPath(pathMappersProperty, "DelegatingMapper")
	for _, table := range r.job.Input.Tables {
		i := slices.IndexFunc(mappers, func(e pathClass) bool { return r.inWorkingDir(e.path) == table.Paths[0] })
		if i < 0 || sameClass(mappers[i].class, delegatingMapperClass) || sameClass(mappers[i].class, pipeMapperClass) {
			r.fail("%s must name a Java mapper for %s; as on Hadoop, a program can only be the -mapper of all inputs", pathMappersProperty, table.Paths[0])
			break
		}
		build, _, known := findClass[mapperClass](r, mappers[i].class, pathMappersProperty)
		r.job.TableMappers = append(r.job.TableMappers, classStage(r, build, known, pathMappersProperty))
	}
	return nil, nil
}
