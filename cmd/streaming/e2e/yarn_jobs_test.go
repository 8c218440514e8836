//go:build cluster

package e2e

import (
	"regexp"
	"slices"
	"testing"
)

func TestClusterGivesTheSamePartsAsTheLocalEngine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, setUp string
		args, says  []string
	}{
		{
			"three-reducers-combiner-counters",
			`printf 'the quick fox\nthe lazy dog é\nthe end\n' >in
			printf 'def words(line):\n    return line.split()\n' >helper.py
			printf '#!/usr/bin/python3\r\nimport sys, helper\r\nfor line in sys.stdin:\r\n    print("reporter:counter:mine,lines,1", file=sys.stderr)\r\n' >map.py
			printf '    for word in helper.words(line):\r\n        print(word, 1, sep="\\t")\r\n' >>map.py
			echo '$1 != k { if (NR > 1) print k "\t" n; k = $1; n = 0 } { n += $2 } END { if (NR) print k "\t" n }' >'sum, 100%.awk'`,
			[]string{"-mapper", "map.py", "-combiner", "awk -f 'sum, 100%.awk'", "-reducer", "awk -f 'sum, 100%.awk'", "-numReduceTasks", "3",
				"-file", "map.py", "helper.py", "sum, 100%.awk", "-D", "mapreduce.job.queuename=reports"},
			[]string{"\tmine\n\t\tlines=3", "Combine input records=9", "Launched reduce tasks=3"},
		},
		{
			// Hadoop's client would put the largest split first.
			"map-only-gzip-quoting",
			`mkdir in; echo first | gzip >in/a.gz; seq 1000 1030 >'in/b c'`,
			[]string{"-mapper", `sh -c 'echo "$GREETING|$1|$2|$3|$mapreduce_map_memory_mb"; cat' sh '' 'it'\''s "$x"' é`, "-reducer", "NONE",
				"-cmdenv", "GREETING=two words", "-splitsize", "100", "-D", "mapreduce.map.memory.mb=384",
				"-D", "mapreduce.output.textoutputformat.separator=", "-D", "mapreduce.output.fileoutputformat.compress=true",
				"-D", "mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec"},
			[]string{"Launched map tasks=3"},
		},
		{
			"secondary-sort-archive-folder",
			`printf 'x\1%s\n' 2 10 >in; mkdir -p lib more/deep; printf 'y\1%s\n' 3 20 >lib/extra; tar czf lib.tgz -C lib .; printf 'x\0015\n' >more/deep/f`,
			[]string{"-mapper", "cat - data/extra more/deep/f", "-reducer", "cat", "-archives", "lib.tgz#data", "-files", "more", "-numReduceTasks", "2",
				"-partitioner", "KeyFieldBasedPartitioner", "-D", "stream.map.output.field.separator=\x01", "-D", "stream.num.map.output.key.fields=2",
				"-D", "map.output.key.field.separator=\x01", "-D", "mapred.text.key.partitioner.options=-k1,1",
				"-D", "mapred.output.key.comparator.class=KeyFieldBasedComparator", "-D", "mapred.text.key.comparator.options=-k1,1 -k2,2nr"},
			[]string{"Reduce output records=5"},
		},
		{
			"combined-input-aggregate",
			`mkdir in; echo a >in/1; printf 'b\na\n' >in/2`,
			[]string{"-inputformat", "CombineTextInputFormat", "-mapper", `awk '{ print "LongValueSum:" $2 "\t1" }'`, "-reducer", "aggregate"},
			[]string{"Launched map tasks=1", "Reduce output records=2"},
		},
		{
			"partition-file-chain",
			`printf 'h\t1\na\t2\n' >in; echo c >points
			streaming -jt local -fs file:/// -input points -output cuts -mapper cat -outputformat SequenceFileOutputFormat`,
			[]string{"-mapper", "org.apache.hadoop.mapred.lib.ChainMapper", "-D", "chain.mapper.byValue=false", "-D", "mapreduce.chain.mapper.size=1",
				"-D", "mapreduce.chain.mapper.mapper.class.0=org.apache.hadoop.mapred.lib.IdentityMapper", "-inputformat", "KeyValueTextInputFormat",
				"-reducer", "cat", "-partitioner", "TotalOrderPartitioner", "-numReduceTasks", "2", "-files", "cuts/part-00000#_partition.lst"},
			[]string{"Reduce output records=2"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			u := newYARNUser(t)
			u.Bash(c.setUp).OK()
			u.Run("streaming", slices.Concat(c.args, []string{"-jt", "local", "-fs", "file:///", "-input", "in", "-output", "here"})...).OK()

			job := u.job(c.args...)
			withJava := u.Env
			u.Env = append(slices.Clone(u.Env), "PATH="+Bin(t))
			result := u.Run("streaming", job...).OK().Says(c.says...).
				Says("Submitted application application_", "The url to track the job: http://localhost:8088/proxy/", "map 100%", "HDFS: Number of bytes read")
			u.Env = withJava
			u.Run("hadoop", "fs", "-get", u.dir+"/out", "there").OK()
			const show = ` && for f in *; do echo "[$f]"; gzip -dcf "$f"; done`
			u.Bash("cd there" + show).OK().Prints(u.Bash("cd here" + show).OK().Stdout)

			queue := "default"
			if slices.Contains(c.args, "mapreduce.job.queuename=reports") {
				queue = "reports"
			}
			u.Run("yarn", "application", "-status", clusterJobID(t, result.Stderr)).OK().Says(queue+"\n", "Final-State : SUCCEEDED")
		})
	}
}

func TestClusterFailureShowsStderrAndLeavesNothing(t *testing.T) {
	t.Parallel()
	u := newYARNUser(t)
	u.Write("in", "a\n")
	u.Run("hadoop", "fs", "-mkdir", u.dir+"/precious").OK()
	result := u.Run("streaming", u.job("-mapper", "sh -c 'cat; echo the $((6 * 7))nd cause >&2; exit 3'", "-D", "mapreduce.map.maxattempts=2",
		"-D", "mapreduce.job.dir="+u.dir+"/precious", "-D", "mapreduce.job.dir ="+u.dir+"/precious")...).
		Exits(1).Says("the 42nd cause", "exit status 3", u.dir+"/in:0+2", "_m_000000_1, Status : FAILED")
	id := clusterJobID(t, result.Stderr)
	u.await("the master's clean-up", func() bool {
		return !regexp.MustCompile(`"runningContainers":[1-9]`).MatchString(u.Run("curl", "-s", "localhost:8088/ws/v1/cluster/apps/application"+id[3:]).Stdout)
	})
	if u.has(u.dir+"/out") || u.hasStaging(id) || !u.has(u.dir+"/precious") {
		t.Errorf("output left: %v; staging left: %v; other folder kept: %v", u.has(u.dir+"/out"), u.hasStaging(id), u.has(u.dir+"/precious"))
	}
	u.Run("streaming", "job", "-logs", id).OK().Says("the 42nd cause")
}

func TestClusterHistoryKeepsNoSecret(t *testing.T) {
	t.Parallel()
	u := newYARNUser(t)
	u.Write("in", "a\n")
	id := clusterJobID(t, u.Run("streaming", u.job("-mapper", `sh -c 'cat; echo $db_password $API_KEY $*' sh --password 'seed/of=dill'`, "-reducer", "NONE",
		"-D", "db.password=seed-of-anise", "-cmdenv", "API_KEY=seed-of-cumin", "-D", "mapreduce.job.ubertask.enable=true")...).OK().Stderr)
	u.Run("hadoop", "fs", "-cat", u.dir+"/out/*").OK().Says("seed-of-anise seed-of-cumin --password seed/of=dill")
	u.Run("curl", "-s", "localhost:19888/ws/v1/history/mapreduce/jobs/"+id+"/conf").Says("db.password").Omits("seed")
}

func TestClusterRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	u := newYARNUser(t)
	u.Write("in", "a\n")
	staging := []string{"-D", "yarn.app.mapreduce.am.staging-dir=" + u.dir + "/staging"}
	for says, args := range map[string][]string{
		"unknown queue: nowhere":                 {"-D", "mapreduce.job.queuename=nowhere"},
		"cannot reach an active ResourceManager": {"-D", "yarn.resourcemanager.webapp.address=localhost:1", "-D", "yarn.resourcemanager.connect.max-wait.ms=1"},
		"more memory than":                       {"-D", "yarn.app.mapreduce.am.resource.mb=99999"},
		"cannot ship":                            {"-files", "hdfs:///absent"},
		"has its own job.xml":                    {"-files", "in#job.xml"},
		"has its own tmp":                        {"-files", "in#tmp"},
		"does not exist":                         {"-input", "/absent"},
	} {
		u.Run("streaming", u.job(append(args, staging...)...)...).Exits(5).Says(says).Omits("Submitted")
	}
	u.Bash(`mkdir odd; for i in $(seq 200); do echo $i >odd/plain$i; done
		printf '\xff\xfea\0\n\0' >odd/wide; echo a | gzip >odd/packed; hadoop fs -put odd ` + u.dir).OK()
	for name, says := range map[string]string{"wide": "wide: it is UTF-16", "packed": "packed: it holds gzip data"} {
		u.Run("streaming", u.job("-input", u.dir+"/odd/{plain*,"+name+"}")...).Exits(5).Says(says).Omits("Submitted")
	}
	u.Run("streaming", u.job("-dry-run")...).OK().Says("queue default")
	u.Run("hadoop", "fs", "-ls", "-R", u.dir).OK().Omits("job_").Omits("/out")
	u.Run("hadoop", "fs", "-mkdir", u.dir+"/out").OK()
	u.Run("streaming", u.job()...).Exits(5).Says("already exists")
}

func TestClusterStagingFolderThatCannotBeMade(t *testing.T) {
	t.Parallel()
	u := newYARNUser(t)
	u.Write("in", "a\n")
	job := u.job("-D", "yarn.app.mapreduce.am.staging-dir="+u.dir+"/closed")
	u.Bash(`D=` + u.dir + `; hadoop fs -mkdir $D/closed && hadoop fs -chmod 700 $D/closed && hadoop fs -chmod 777 $D`).OK()
	u.Env = append(u.Env, "HADOOP_USER_NAME=guest")
	u.Run("streaming", job...).Exits(5).Says("Permission denied", "ask the administrator").Omits("remove")
}

func TestClusterRunsJavaJobs(t *testing.T) {
	t.Parallel()
	u := newYARNUser(t)
	useHadoopJars(t, u.Shell)
	buildWordCounts(t, u.Shell)
	u.Write("in", javaWords)
	streamingJob := u.job("-libjars", "wc.jar", "-mapper", `awk '{ for (i = 1; i <= NF; i++) print $i "\t1" }'`, "-reducer", "OldWordCount$Sum", "-numReduceTasks", "2")
	u.Run("streaming", streamingJob...).OK().Says("Submitted application", "sums=4")
	u.Run("hadoop", "fs", "-cat", u.dir+"/out/*").OK().Prints(javaCounts)
	for _, driver := range []string{"WordCount", "OldWordCount"} {
		u.Run("hadoop", "jar", "wc.jar", driver, u.dir+"/in", u.dir+"/"+driver).OK()
		u.Run("hadoop", "fs", "-cat", u.dir+"/"+driver+"/*").OK().Prints(javaCounts)
		u.Run("yarn", "application", "-list", "-appStates", "FINISHED").OK().Says(map[string]string{"WordCount": "word count", "OldWordCount": "wc.jar"}[driver])
	}
}
