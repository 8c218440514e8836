package e2e

import "testing"

// testJobsOn runs jobs whose input, shipped file and output are all in the folder $DIR.
func testJobsOn(t *testing.T, s *Shell, dir string) {
	t.Helper()
	s.Env = append(s.Env, "DIR="+dir)
	s.Write("map.sh", "#!/bin/sh\necho note | hadoop fs -put - \"$mapreduce_task_output_dir/side-$mapreduce_task_partition\"\ntr a A\n")
	s.Bash(`set -e
		printf 'b\na\n' >one; echo ab | gzip >two.gz; seq 300000 >numbers
		hadoop fs -mkdir -p $DIR/in; hadoop fs -put one two.gz $DIR/in; hadoop fs -put map.sh numbers $DIR`).OK()

	const job = `hadoop streaming -files $DIR/map.sh -input "$DIR/in/*" -output $DIR/out -mapper map.sh -reducer cat `
	const show = `hadoop fs -ls -C $DIR/out | sed 's|.*/||' | xargs; hadoop fs -cat "$DIR/out/part-*"`
	const result = "_SUCCESS part-00000 side-0 side-1\nA\t\nAb\t\nb\t\n"
	s.Bash(job).OK()
	s.Bash(show).Prints(result)
	s.Bash(job).Exits(5).Says("already exists")

	const failing = `hadoop streaming -input $DIR/in -mapper cat -reducer 'sh -c "cat; exit 3"' `
	s.Bash(failing + `-output $DIR/failed`).Exits(1)
	s.Bash(failing + `-output $DIR/out -overwrite`).Exits(1)
	s.Bash(show).Prints(result)
	s.Bash(`hadoop streaming -input $DIR/in/one -output $DIR/in -mapper cat -overwrite`).Exits(5).Says("would remove")
	s.Bash(`hadoop streaming -files $DIR/out/side-0 -input $DIR/in -output $DIR/out -mapper cat -overwrite`).Exits(5).Says("would remove")

	s.Bash(`hadoop streaming -input $DIR/numbers -splitsize 300K -output $DIR/out -overwrite -mapper cat -numReduceTasks 0 &&
		hadoop fs -cat "$DIR/out/part-*" | tr -d '\t' | cmp - numbers`).OK().Says("number of splits:7")
	s.Bash(`hadoop fs -ls -C $DIR | sed 's|.*/||' | xargs`).Prints("in map.sh numbers out\n")

	for _, command := range []string{"-put one", "-put -", "-appendToFile one", "-touchz", "-mkdir -p", "-mv $DIR/map.sh", "-cp $DIR/map.sh"} {
		s.Bash(`hadoop fs ` + command + ` $DIR/numbers/below </dev/null`).Exits(1).Says("Is not a directory")
	}
	s.Bash(`hadoop fs -put - $DIR/numbers/far/below </dev/null`).Exits(1).Says("Is not a directory")
	s.Bash(`hadoop streaming -input $DIR/in -output $DIR/numbers/far/below -mapper cat`).Exits(5).Says("not a directory")
	s.Bash(`hadoop fs -cat $DIR/numbers | cmp - numbers`).OK()
	s.Bash(`hadoop fs -rm -r -skipTrash $DIR/out $DIR/out $DIR/out/_SUCCESS | grep -c Deleted; exit ${PIPESTATUS[0]}`).
		Exits(1).Prints("1\n").Says("No such file")
}

func TestJobsOnTheLocalDisk(t *testing.T) {
	s := New(t)
	testJobsOn(t, s, "file://"+s.Path("data"))
}

func TestJobsInTheSandbox(t *testing.T) { testJobsOn(t, New(t), "hdfs://localhost:9000/data") }

func TestOverwriteSparesATableWithOnlyHiddenFiles(t *testing.T) {
	s := New(t)
	s.Write("table/_notes", "kept")
	s.Bash(`streaming -D 'mapreduce.input.multipleinputs.dir.formats=table;TextInputFormat' -inputformat DelegatingInputFormat \
		-input unread -output table -mapper cat -overwrite`).Exits(5).Says("would remove")
}
