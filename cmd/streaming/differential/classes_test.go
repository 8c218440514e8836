//go:build integration

package differential

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

const writables = "org.apache.hadoop.io."

func (d dice) writable() string {
	name := d.pick("Text", "Text", "Typed", "Bytes", "Null", "Boolean", "Byte", "Short", "Int", "Long", "VInt", "VLong", "Float", "Double")
	switch name {
	case "Text":
		return writables + name
	case "Typed":
		return "org.apache.hadoop.typedbytes.TypedBytesWritable"
	}
	return writables + name + "Writable"
}

// sequenceJob reads a SequenceFile of any types that Hadoop wrote.
func sequenceJob(j *job) {
	keys, values := j.writable(), j.writable()
	j.hadoop.do(j.t, "sequence", j.sh.Path("in/file"), keys, values, j.pick(compressions...), j.pick(codecs...), strconv.Itoa(j.Int()), "150")
	file, err := os.Stat(j.sh.Path("in/file"))
	must(j.t, err)
	j.maybeSplit(int(file.Size()))
	format := j.pick("org.apache.hadoop.mapred.SequenceFileInputFormat", "org.apache.hadoop.streaming.AutoInputFormat")
	switch j.IntN(5) {
	case 0, 1:
		for _, stage := range []string{"mapreduce.map.output", "mapreduce.job.output"} {
			j.set(stage+".key.class", keys)
			j.set(stage+".value.class", values)
		}
		j.flag("-mapper", lib+"IdentityMapper", "-reducer", lib+"IdentityReducer")
		if j.oneIn(3) {
			j.flag("-partitioner", lib+"KeyFieldBasedPartitioner")
		}
		if comparator := j.comparatorFor(keys); comparator != "" {
			j.set("mapreduce.job.output.key.comparator.class", comparator)
		}
	case 2:
		format = j.pick(format, "SequenceFileAsTextInputFormat")
		j.valuesDiffer = true // keys of different types may print alike
		j.flag("-mapper", j.program(), "-reducer", "cat")
	default:
		j.flag("-io", j.pick("typedbytes", "rawbytes"), "-mapper", "cat", "-reducer", "cat")
	}
	if strings.HasSuffix(format, ".SequenceFileInputFormat") && j.oneIn(2) {
		format = "org.apache.hadoop.mapred.SequenceFileInputFilter"
		j.set("sequencefile.filter.class", format+j.pick("$MD5Filter", "$RegexFilter"))
		j.set("sequencefile.filter.frequency", 1+j.IntN(3))
		j.set("sequencefile.filter.regex", `.*[1-5e].*`)
	}
	j.flag("-inputformat", format)
	j.drawOutput(true)
}

// comparatorFor draws a comparator that orders all keys of a class, if there is one.
func (d dice) comparatorFor(class string) string {
	switch name := strings.TrimPrefix(class, writables); name {
	case "LongWritable", "DoubleWritable":
		return writables + d.pick(name+"$Comparator", "LongWritable$DecreasingComparator")
	case "BytesWritable":
		return writables + d.pick(name, "Text") + "$Comparator"
	case "FloatWritable":
		return writables + d.pick("Int", "Float") + "Writable$Comparator"
	case "Text", "IntWritable", "ShortWritable", "ByteWritable", "BooleanWritable":
		return class + "$Comparator"
	default:
		return ""
	}
}

func aggregateJob(j *job) {
	j.reducers = max(j.reducers, 1)
	var text strings.Builder
	for range 300 {
		name := j.pick("LongValueSum", "longvaluesum", "LongValueMax", "LongValueMin", "DoubleValueSum",
			"StringValueMax", "StringValueMin", "UniqValueCount", "ValueHistogram")
		value := j.word(0)
		switch strings.ToLower(name[:4]) {
		case "long":
			value = j.pick("", "-", "+") + fmt.Sprint(j.Int64()>>j.IntN(64))
		case "doub": // these add up exactly, in any order
			value = j.pick("", "-", " ") + j.pick("1", "0.5", ".25", "3.", "1e7", "1024d", "0x1p-12", "125E-3 ")
		case "valu":
			value = j.word(0) + j.pick("", "", "\t3", "\tx\t20")
		}
		fmt.Fprintf(&text, "%s:%s\t%s\n", name, j.pick("", "a", "b:c", "\xff", "é"), value)
	}
	j.sh.Write("in/file", text.String())
	j.maybeSplit(text.Len())
	j.set("aggregate.max.num.unique.values", j.pick("0", "2", "1000"))
	j.flag("-mapper", "cat", "-reducer", "aggregate")
	j.drawOutput(false)
}

// classesJob uses the other mappers and reducers that come with Hadoop.
func classesJob(j *job) {
	types := func(key, value string) {
		for _, stage := range []string{"mapreduce.map.output", "mapreduce.job.output"} {
			j.set(stage+".key.class", writables+key)
			j.set(stage+".value.class", writables+value)
		}
	}
	switch j.IntN(4) {
	case 0:
		types("Text", "LongWritable")
		j.set("mapreduce.mapper.regex", j.pick(`\S+`, `(?i)[a-z]+|\p{L}`, `^.|.\z`, `\W\s`))
		j.flag("-mapper", lib+j.pick("TokenCountMapper", "RegexMapper"), "-combiner", lib+"LongSumReducer", "-reducer", lib+"LongSumReducer")
		j.writeLines(2, true, func() string { return j.word(2) + j.pick("\t", "\f", "\v", "  ") + j.word(0) })
		j.drawOutput(true)
	case 1:
		types("Text", "LongWritable")
		j.valuesDiffer = true
		j.flag("-mapper", lib+"InverseMapper", "-reducer", j.pick("cat", lib+"IdentityReducer"))
		j.writeLines(2, false, func() string { return j.word(0) })
		j.drawOutput(true)
	default:
		types("Text", "Text")
		fieldSelectionJob(j)
	}
}

func fieldSelectionJob(j *job) {
	separator := j.pick("\t", ",", ",", "::", "|", "→")
	fields := func() string { return j.pick("", "0", "1", "2,0", "0-2", "-1", "1-", "5", "1,2-", "3-1") }
	j.set("mapreduce.fieldsel.data.field.separator", separator)
	j.set("mapreduce.fieldsel.map.output.key.value.fields.spec", fields()+":"+fields())
	j.set("mapreduce.fieldsel.reduce.output.key.value.fields.spec", fields()+":"+fields())
	j.flag("-mapper", lib+"FieldSelectionMapReduce", "-reducer", lib+"FieldSelectionMapReduce")
	j.flag("-inputformat", j.pick("TextInputFormat", "KeyValueTextInputFormat"))
	j.anyOrder = true
	j.writeLines(2, true, func() string {
		words := make([]string, j.IntN(6))
		for i := range words {
			words[i] = j.word(0)
			if separator == "|" { // it matches between any two characters, and Java cuts an emoji in half
				words[i] = strings.ReplaceAll(words[i], "😀", "")
			}
		}
		return strings.Join(words, separator)
	})
	j.drawOutput(false)
}
