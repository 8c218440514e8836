//go:build integration

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestJavaDriversRunInTheSandbox(t *testing.T) {
	t.Parallel()
	sh := New(t)
	sh.Run("streaming", "fetch-hadoop").OK()
	buildWordCounts(t, sh)
	sh.Run("hadoop", "fs", "-put", "words.txt", "in").OK()

	// Each driver first deletes its output, which here also names a real folder.
	sh.Write("output/precious", "kept")
	output := sh.Path("output")
	for _, driver := range [][]string{
		{"WordCount", "in", output},
		{"WordCount", "-D", "wait=false", "in", "hdfs://localhost:9000" + output},
		{"OldWordCount", "hdfs:///user/*/in", "hdfs://127.0.0.1:9000" + output},
	} {
		sh.Run("hadoop", "fs", "-mkdir", "-p", output+"/stale").OK()
		result := sh.Run("hadoop", append([]string{"jar", "wc.jar"}, driver...)...).OK()
		if len(driver) == 3 {
			result.Says("completed successfully", "Combine input records=7")
		}
		sh.Run("hadoop", "fs", "-cat", output+"/*").OK().Prints(javaCounts)
		sh.Run("hadoop", "fs", "-ls", output).OK().Says("Found 3 items", "_SUCCESS")
	}
	if sh.Read("output/precious") != "kept" {
		t.Error("a driver changed the real disk")
	}
	sh.Run("hadoop", "jar", "wc.jar", "WordCount", "missing", "out").Exits(1).Says("Input path does not exist").Omits("local disk")
	sh.Run("hadoop", "jar", "wc.jar", "WordCount", "words.txt", "out").Exits(1).
		Says("Input path does not exist", "words.txt exists on the local disk", "hadoop fs -put", "file://"+sh.Path("words.txt"))
	if left, _ := os.ReadDir(sh.Tmp); len(left) > 0 {
		t.Errorf("left in the temporary folder: %v", left)
	}
}

func TestJavaDriversUseTheDistributedCacheInTheSandbox(t *testing.T) {
	t.Parallel()
	sh := New(t)
	useHadoopJars(t, sh)
	buildWordCounts(t, sh)
	sh.Bash(`mkdir lists && cd lists && echo a >a && echo b >b && echo d >d && jar cf d.zip d &&
		hadoop fs -mkdir /lists && hadoop fs -put b ../words.txt /lists`).OK()
	sh.Run("hadoop", "jar", "wc.jar", "WordCount", "-files", "lists/a", "-archives", "lists/d.zip#zip", "-libjars", "wc.jar",
		"-D", "mapreduce.job.cache.files=/lists/b#second", "-D", "skip=a,second,zip/d", "/lists/words.txt", "out").OK()
	sh.Run("hadoop", "fs", "-cat", "out/*").OK().Prints("c\t3\n")
}

func TestJavaCannotLeaveTheSandbox(t *testing.T) {
	t.Parallel()
	sh := New(t)
	useHadoopJars(t, sh)
	buildWordCounts(t, sh)
	sh.Run("hadoop", "fs", "-mkdir", "/a", "/b", "/c", "/d").OK()
	sh.Run("hadoop", "jar", "wc.jar", "Delete", "/a", "/b", "hdfs://localhost:9000/c", "hdfs://localhost:9000/d").OK().Prints("true\ntrue\ntrue\ntrue\n")

	root := filepath.Join(sh.Home, ".local/share/streaming/dfs")
	sh.Write(filepath.Join(root, "../beside/file"), "kept")
	sh.Run("ln", "-s", "../beside", filepath.Join(root, "link")).OK()
	sh.Run("hadoop", "jar", "wc.jar", "Delete", "/../beside", "../../../beside", "/link/file", "/link/file").OK().Omits("true")
	sh.Run("hadoop", "jar", "wc.jar", "Delete", "/").OK()
	if sh.Read(filepath.Join(root, "../beside/file")) != "kept" {
		t.Error("a driver changed the real disk")
	}
}

func TestJavaFindsTheRulesOfHDFSInTheSandbox(t *testing.T) {
	t.Parallel()
	sh := New(t)
	useHadoopJars(t, sh)
	buildWordCounts(t, sh)
	sh.Bash("LC_ALL=C.UTF-8 hadoop jar wc.jar HdfsRules").OK().Prints("")
	sh.Run("hadoop", "fs", "-cat", "/unclosed", ".Trash/Current/t/a").OK().Prints("saved/t/a")
	if runtime.GOOS == "linux" { // elsewhere Java's file names do not depend on the locale
		sh.Bash("LC_ALL=C hadoop jar wc.jar WordCount /l out").Exits(1).Says("set LC_ALL=C.UTF-8")
	}
}

func TestJavaActionEndsWithItsMain(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t,
		actionNode("a", "b", `<java><main-class>Linger</main-class><arg>/app/words.txt</arg><arg>/out</arg></java>`),
		actionNode("b", "end", `<java><main-class>Linger</main-class></java>`))
	useHadoopJars(t, u.Shell)
	buildWordCounts(t, u.Shell)
	u.Bash("hadoop fs -mkdir /app/lib && hadoop fs -put wc.jar /app/lib && hadoop fs -put words.txt /app").OK()
	u.run().Exits(1).Says("b JA018", "ArrayIndexOutOfBoundsException").Omits("InvocationTargetException")
	u.Run("hadoop", "fs", "-cat", "/out/*").OK().Prints(javaCounts)
	if u.Exists(u.dfs("/outlived")) {
		t.Error("the action waited for a thread")
	}
}

func TestStreamingWithUsersJavaClasses(t *testing.T) {
	t.Parallel()
	sh := New(t)
	sh.Run("streaming", "fetch-hadoop").OK()
	buildWordCounts(t, sh)
	sh.Write("split.sh", "for word in $(cat); do printf '%s\\t%s\\n' $word \"${ONE% *}\"; done\r\n")
	job := []string{"-libjars", "wc.jar", "-input", "words.txt", "-reducer", "OldWordCount$Sum", "-numReduceTasks", "2"}

	sh.Run("streaming", append(job, "-output", "out", "-mapper", "sh split.sh", "-file", "split.sh", "-cmdenv", "ONE=1 word")...).
		OK().Says("sums=4", "Map input records=3")
	sh.Bash("ls -A out; cat out/*").Prints("_SUCCESS\npart-00000\npart-00001\n" + javaCounts)

	sh.Run("streaming", append(job, "-output", "bad", "-mapper", "cat")...).Exits(1).Says("NumberFormatException")
	sh.Run("streaming", append(job, "-output", "out")...).Exits(5).Says("already exists")
	sh.Run("streaming", append(job, "-output", "bad", "-mapper", "com.example.Missing")...).Exits(1).Says("com.example.Missing")
	if sh.Exists("bad") {
		t.Error("a failed job left an output")
	}

	sh.Run("hadoop", "fs", "-put", "words.txt", "wc.jar", "split.sh", "/").OK()
	sh.Run("mapred", "streaming", "-libjars", "hdfs:///wc.jar", "-files", "hdfs:///split.sh#s", "-input", "/words.txt", "-output", "/out",
		"-mapper", "sh s", "-cmdenv", "ONE=1", "-reducer", "OldWordCount$Sum", "-numReduceTasks", "2", "-D", "mapred.combiner.class=OldWordCount$Sum").OK()
	sh.Run("hadoop", "fs", "-cat", "/out/*").OK().Prints(javaCounts)
}

func TestJavaEngineFindsTablesAndPartitionFilesByRelativePaths(t *testing.T) {
	t.Parallel()
	sh := New(t)
	useHadoopJars(t, sh)
	sh.Bash(`set -e
		printf 'a\t1\nc\t2\n' >in; echo b >points
		streaming -input points -output cuts -mapper cat -reducer cat -outputformat SequenceFileOutputFormat
		KV=org.apache.hadoop.mapred.KeyValueTextInputFormat
		job() { streaming -D streaming.engine=java -input in -mapper cat -partitioner TotalOrderPartitioner -numReduceTasks 2 "$@"; }
		job -D "mapred.join.expr=inner(tbl($KV,\"in\"),tbl($KV,\"i*\"))" -inputformat CompositeInputFormat \
			-D mapreduce.totalorderpartitioner.path=cuts/part-00000 -output joined
		job -D "mapred.input.dir.formats=in;$KV" -inputformat DelegatingInputFormat -files cuts/part-00000#_partition.lst -output listed
		cat joined/part-00001 listed/part-00001`).OK().Prints("c\t[2,2]\nc\t2\n")
}
