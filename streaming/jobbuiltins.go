package streaming

import "streaming/streaming/builtin"

const fieldSelection = "mapreduce.fieldsel."

func fieldSelectionMapper(r *jobReader) (builtin.Factory, error) {
	factory, err := builtin.FieldSelectionMapper(r.Get(fieldSelection+"map.output.key.value.fields.spec", "0-:"),
		r.Get(fieldSelection+"data.field.separator", "\t"), r.readsPlainText())
	r.checkPattern("FieldSelectionMapReduce", err)
	return factory, nil
}

func fieldSelectionReducer(r *jobReader) (builtin.Factory, error) {
	factory, err := builtin.FieldSelectionReducer(r.Get(fieldSelection+"reduce.output.key.value.fields.spec", "0-:"),
		r.Get(fieldSelection+"data.field.separator", "\t"))
	r.checkPattern("FieldSelectionMapReduce", err)
	return factory, nil
}

func regexMapper(r *jobReader) (builtin.Factory, error) {
	const expression = "mapreduce.mapper.regex"
	factory, err := builtin.RegexMapper(r.required(expression, "RegexMapper"), r.number("mapreduce.mapper.regexmapper..group", 0))
	r.checkPattern(expression, err)
	return factory, nil
}

func aggregateMapper(r *jobReader) (builtin.Factory, error) {
	if r.number("aggregator.descriptor.num", 0) > 0 {
		r.useJavaClass("aggregator.descriptor.0", r.Get("aggregator.descriptor.0", ""), nil)
	}
	return builtin.AggregateMapper, nil
}

func aggregateReducer(r *jobReader) (builtin.Factory, error) {
	return builtin.Aggregate(int64(r.number("aggregate.max.num.unique.values", 0))), nil
}

// plain is a class that reads no property.
func plain[T mapperClass | reducerClass](factory builtin.Factory) T {
	return func(*jobReader) (builtin.Factory, error) { return factory, nil }
}
