package streaming

import (
	"net/url"
	"strconv"
)

// chainClass is ChainMapper or ChainReducer: a stage whose output goes through more mappers.
type chainClass struct{}

func (r *jobReader) isChain(p stageProperties) bool {
	return p.chainClass != "" && sameClass(r.Get(p.class, ""), p.chainClass)
}

// readChain reads the stages that a chain's properties list. Hadoop's PipeMapper
// fails in a chain, so only a ChainReducer can start with a program.
func (r *jobReader) readChain(p stageProperties) Stage {
	const ownConfig = "a chain's stage with a configuration of its own is not built in"
	r.Set(p.class, p.chainClass)
	prefix, chain := "mapreduce.chain.mapper", Stage{Kind: Identity}
	if p == reducerProperties {
		prefix = "mapreduce.chain.reducer"
		chain = r.chainHead(prefix + ".reducer.class")
	} else {
		r.required(prefix+".size", "ChainMapper")
	}
	if r.has(prefix + ".reducer.config") {
		r.needJava(ownConfig)
	}
	for i, size := 0, r.number(prefix+".size", 0); i < size && r.err == nil; i++ {
		property := prefix + ".mapper.class." + strconv.Itoa(i)
		if class := r.required(property, simpleName(p.chainClass)); sameClass(class, pipeMapperClass) || sameClass(class, delegatingMapperClass) {
			r.needJava(property + ": " + class + " is not built in as part of a chain")
			continue
		}
		if r.has(prefix + ".mapper.config." + strconv.Itoa(i)) {
			r.needJava(ownConfig)
		}
		build, known := readClass[mapperClass](r, property, property)
		if mapper := classStage(r, build, known, property); mapper.Kind == Builtin {
			chain.Then = append(chain.Then, mapper.Builtin)
		}
	}
	return chain
}

func (r *jobReader) chainHead(property string) Stage {
	if !sameClass(r.required(property, "ChainReducer"), pipeReducerClass) {
		build, known := readClass[reducerClass](r, property, property)
		return classStage(r, build, known, property)
	}
	r.Set(property, pipeReducerClass)
	line, err := url.QueryUnescape(r.Get(ReducerProperty, ""))
	if r.check(ReducerProperty, err); line == "" {
		return Stage{Kind: Identity}
	}
	return Stage{Kind: Program, Command: r.command(ReducerProperty, line)}
}
