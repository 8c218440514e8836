package taskdir

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"streaming/runner/process"
	"streaming/streaming"
	"streaming/streaming/conf"
	"streaming/streaming/storage"
)

// setting is a job to prepare: a shell script that fills the launch folder, and what the job says.
type setting struct {
	files, mapper   string
	ship, archives  string // comma lists of path[#name]
	launch, workDir string // below the test's folder
	env             []string
}

type fixture struct {
	*Template
	t       *testing.T
	top     string
	command streaming.Command
}

func shell(t *testing.T, dir, script string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+t.TempDir())
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (s setting) job(t *testing.T) (job *streaming.Job, top string) {
	t.Helper()
	top = t.TempDir()
	if output, err := shell(t, top, s.files); err != nil {
		t.Fatal(output, err)
	}
	command, err := streaming.ParseCommand(strings.ReplaceAll(s.mapper, "$TOP", top))
	if err != nil {
		t.Fatal(err)
	}
	job = &streaming.Job{
		ID: "job_1_0001", Conf: conf.New(), LaunchDir: filepath.Join(top, s.launch), TempDir: t.TempDir(), OutputDir: "out", Env: s.env,
		Mapper: streaming.Stage{Kind: streaming.Program, Command: command},
	}
	if s.workDir != "" {
		job.WorkDir = filepath.Join(top, s.workDir)
	}
	shipments := func(list string) (all []streaming.Shipment) {
		for item := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' }) {
			path, link, _ := strings.Cut(item, "#")
			all = append(all, streaming.Shipment{URI: "file://" + filepath.Join(job.LaunchDir, path), Link: link})
		}
		return all
	}
	job.Files, job.Archives = shipments(s.ship), shipments(s.archives)
	return job, top
}

func prepare(t *testing.T, job *streaming.Job) (*Template, error) {
	return Prepare(t.Context(), job, storage.NewResolver(conf.New(), job.LaunchDir))
}

func (s setting) prepare(t *testing.T) *fixture {
	t.Helper()
	job, top := s.job(t)
	template, err := prepare(t, job)
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{template, t, top, job.Mapper.Command}
}

// run runs one attempt with the input "a".
func (f *fixture) run(attempt string) (stdout, stderr string, err error) {
	f.t.Helper()
	dir, err := f.New(attempt)
	if err != nil {
		f.t.Fatal(err)
	}
	log := new(strings.Builder)
	env := append([]string{"PATH=" + SearchPath()}, f.job.Env...)
	p, err := process.Start(f.t.Context(), process.Spec{Argv: f.Resolve(f.command).Argv, Dir: dir.Path, Env: env, Stderr: log})
	if err != nil {
		f.t.Fatal(err)
	}
	_, _ = io.WriteString(p.Stdin, "a\n")
	p.Stdin.Close()
	output, err := io.ReadAll(p.Stdout)
	err = errors.Join(err, p.Wait(), dir.Remove())
	return string(output), log.String(), err
}

func (f *fixture) close() {
	f.t.Helper()
	if err := f.Close(); err != nil || len(listNames(f.job.TempDir)) > 0 {
		f.t.Errorf("Close: %v, left %q", err, listNames(f.job.TempDir))
	}
}

// userFiles describes the content, mode and name of all that the user has.
func (f *fixture) userFiles() string {
	output, _ := shell(f.t, f.top, `find . -name __pycache__ -prune -o -print0 | sort -z | xargs -0 stat -c '%n %a %F'; find . -type f ! -name '*.pyc' | sort | xargs -d '\n' cksum`)
	return output
}

func TestMain(m *testing.M) {
	defer process.Release()
	// A version manager's python3 is a slow script that needs its own environment.
	_ = os.Setenv("PATH", "/usr/bin:/bin:"+os.Getenv("PATH"))
	m.Run()
}

const (
	translate = `printf '#!/bin/sh\ntr a b\n'`
	windows   = `printf '\xef\xbb\xbf#!/bin/sh\r\n. "$(dirname "$0")/lib.sh"\r\ntr a $to\r\n'`
)

// Each of these must print b, in a task and by its reproducing line, and change nothing of the user's.
func TestTasksFindWhatTheyNeed(t *testing.T) {
	for name, s := range map[string]setting{
		"no exec bit":                     {files: "mkdir s; " + translate + " >s/m", mapper: "m", ship: "s/m"},
		"named by its local path":         {files: "mkdir s; " + translate + " >s/m", mapper: "s/m", ship: "s/m"},
		"named by its full path":          {files: "mkdir s; " + translate + " >s/m", mapper: "$TOP/s/m"},
		"no shebang":                      {files: "echo 'tr a b' >m.sh", mapper: "./m.sh", ship: "m.sh"},
		"wins over PATH":                  {files: "mkdir s; " + translate + " >s/cat", mapper: "cat", ship: "s/cat"},
		"data named as a program":         {files: "echo data >tr", mapper: "tr a b"},
		"link name":                       {files: "echo b >x", mapper: "cat y", ship: "x#y"},
		"glob":                            {files: "mkdir s; : >s/1.t; echo b >s/2.t", mapper: "cat 1.t 2.t", ship: "s/*.t"},
		"name like a glob":                {files: "echo b >'x[1]'", mapper: "cat y", ship: "x[1]#y"},
		"folder with a loop":              {files: "mkdir -p s/d; ln -s .. s/d/up; mkfifo s/p; echo b >s/d/f", mapper: "cat t/d/f", ship: "s#t"},
		"tar":                             {files: "mkdir d; echo b >d/f; ln d/f d/h; ln -s h d/l; tar czf X.TGZ d; rm -r d", mapper: "cat t/d/l", archives: "X.TGZ#t"},
		"archive in place":                {files: "mkdir d; echo b >d/f; tar cf x.tar d; rm -r d", mapper: "cat d/f", archives: "x.tar#."},
		"windows program":                 {files: windows + " >m.sh; echo to=b >lib.sh", mapper: "m.sh", ship: "m.sh"},
		"windows argument":                {files: windows + " >m.sh; echo to=b >lib.sh", mapper: "env A=1 sh -e m.sh"},
		"windows in a pipeline":           {files: windows + " >m.sh; echo to=b >lib.sh", mapper: "sh -c 'cat | ./m.sh | sort'"},
		"windows, sourced":                {files: `printf 'to=b\r\n' >lib.sh; echo '. ./lib.sh; echo $to' >n.sh; echo 'A=1 sh n.sh | cat' >m`, mapper: "m"},
		"windows, options in one word":    {files: windows + " >m.sh; echo to=b >lib.sh", mapper: "bash -euo pipefail m.sh"},
		"windows, computed folder":        {files: `printf 'to=b\r\n' >lib.sh; echo '. "$(dirname "$0")/lib.sh"; echo $to' >m.sh`, mapper: "sh m.sh"},
		"escaped space":                   {files: `echo b >'my words'; echo 'cat my\ words; :' >m.sh`, mapper: "sh m.sh"},
		"classic Mac":                     {files: `printf '#!/bin/sh\rtr a b\r' >m.sh`, mapper: "sh m.sh"},
		"quoted CR":                       {files: `printf 'tr a "\r" | tr "\\r" b' >m.sh`, mapper: "sh m.sh"},
		"unshipped folder":                {files: "mkdir s; " + translate + " >s/m", mapper: "s/m"},
		"above":                           {files: "mkdir -p s x/run; echo 'tr a b' >s/m.sh", launch: "x/run", mapper: "sh ../../s/m.sh"},
		"data file":                       {files: `echo b >'my words'; echo 'BEGIN{getline w <"my words"; print w}' >m.awk`, mapper: "awk -f m.awk", ship: "m.awk"},
		"data glob":                       {files: "echo b >part1.txt", mapper: "sh -c 'cat part*.txt'"},
		"short glob":                      {files: `echo b >stop.txt; echo 'import glob; print(open(glob.glob("[s]to?.txt")[0]).read(), end="")' >m.py`, mapper: "python3 m.py"},
		"filled-in name":                  {files: `echo b >en.stop.txt; echo 'print(open("%s.stop.txt" % "en").read(), end="")' >m.py`, mapper: "python3 m.py"},
		"joined name":                     {files: `echo b >stop_en; echo 'BEGIN{getline w <("stop_" "en"); print w}' >m.awk`, mapper: "awk -f m.awk"},
		"large file after an arrow":       {files: `yes b | head -c 5000000 >geo; echo 'head -1 geo; : "lookup -> geo"' >m.sh`, mapper: "sh m.sh"},
		"large file read and overwritten": {files: `yes b | head -c 5000000 >geo; echo 'head -1 geo; echo c >geo' >m.sh`, mapper: "sh m.sh"},
		"large file that a filled-in name overwrites": {files: `yes | head -c 5000000 >log_1; echo 'n=1; f=log_$n; echo b >$f; cat $f' >m.sh`, mapper: "sh m.sh"},
		"imports": {
			files:  `mkdir p; echo b >w.txt; echo 'import deep' >p/__init__.py; echo 'W = open("w.txt").read()' >deep.py; echo 'import sys, p; print(p.deep.W, end="")' >m.py`,
			mapper: "python3 m.py", ship: "m.py",
		},
		"module path":           {files: `mkdir lib; echo 'print("b")' >lib/m.py`, mapper: "python3 -m m", env: []string{"PYTHONPATH=lib"}},
		"overwrites a file":     {files: "echo mine >tmp; echo mine >shipped", mapper: "sh -c 'echo b >tmp; : >shipped; cat tmp'", ship: "shipped"},
		"overwrites a big file": {files: `truncate -s 5M tmp log old; echo 'open("log", "w"); open("old", mode="w")' >m.py; echo 'echo b >tmp; cat tmp; python3 m.py' >m.sh`, mapper: "sh m.sh"},
		"workdir":               {files: "mkdir w; echo b >w/f; echo 'cat f' >m.sh", mapper: "sh m.sh", workDir: "w"},
		"workdir and files":     {files: "mkdir w; echo b >f", mapper: "cat f", ship: "f", workDir: "w"},
	} {
		t.Run(name, func(t *testing.T) {
			f := s.prepare(t)
			for _, attempt := range []string{"attempt_1", "attempt_2"} {
				if stdout, stderr, err := f.run(attempt); stdout != "b\n" || err != nil {
					t.Errorf("got %q, %v: %s", stdout, err, stderr)
				}
			}
			line := f.Reproduce(f.command, s.env, "echo a")
			f.close()
			if output, err := shell(t, t.TempDir(), line); output != "b\n" || err != nil {
				t.Errorf("%s\ngave %q, %v", line, output, err)
			}
			_, untouched := s.job(t)
			if before, after := (&fixture{t: t, top: untouched}).userFiles(), f.userFiles(); before != after && s.archives == "" {
				t.Errorf("the user's files were\n%s\nand are\n%s", before, after)
			}
		})
	}
}

func TestWindowsScriptThatIsNotOursToRewrite(t *testing.T) {
	for _, s := range []setting{{mapper: "s/m.sh"}, {mapper: "sh $TOP/s/m.sh"}, {mapper: "./m.sh", workDir: "s"}, {mapper: "t/m.sh", ship: "s#t"}} {
		s.files = "mkdir s; " + windows + " >s/m.sh; echo to=b >s/lib.sh; cp s/m.sh before"
		f := s.prepare(t)
		if stdout, stderr, err := f.run("attempt_1"); stdout != "b\n" || err != nil {
			t.Errorf("%s: got %q, %v: %s", s.mapper, stdout, err, stderr)
		}
		if output, err := shell(t, f.top, "cmp before s/m.sh"); err != nil {
			t.Error(output)
		}
		f.close()
	}
}

func TestShippedDataIsNeverCleaned(t *testing.T) {
	f := setting{files: `printf '\xef\xbb\xbfx\r\n' >d.sh`, mapper: "cat d.sh", ship: "d.sh"}.prepare(t)
	defer f.close()
	if stdout, _, _ := f.run("attempt_1"); stdout != "\xef\xbb\xbfx\r\n" {
		t.Errorf("got %q", stdout)
	}
}

func TestNoAttemptSeesWhatAnotherDid(t *testing.T) {
	for _, deed := range []string{"echo 2 >f", "rm f m.sh", "chmod 0 f", "mkdir -p d/e; chmod 0 d/e d", "ln -sf f m.sh", "chmod 500 .", `rm -r "$PWD"`} {
		f := setting{files: "echo 1 >f; echo 'ls -A; cat f; head -c 2 m.sh; " + deed + "' >m.sh", mapper: "sh m.sh", ship: "f,m.sh"}.prepare(t)
		for _, attempt := range []string{"attempt_1", "attempt_2"} {
			if stdout, stderr, err := f.run(attempt); stdout != "f\nm.sh\n1\nls" || err != nil {
				t.Errorf("after %s: got %q, %v: %s", deed, stdout, err, stderr)
			}
		}
		f.close()
	}
}

func TestOnlyNamedEntriesAreProvidedAndNoted(t *testing.T) {
	f := setting{
		files:  `mkdir out; touch in data notes.txt stop.txt; printf '# notes.txt\nfor data in open("stop.txt"): print("out")\n' >m.py`,
		mapper: "python3 m.py", ship: "m.py",
	}.prepare(t)
	defer f.close()
	if notes := f.Notes(); len(notes) != 1 || !strings.HasSuffix(notes[0], "-file stop.txt") {
		t.Errorf("notes: %q", notes)
	}
}

func TestRefusals(t *testing.T) {
	for want, s := range map[string]setting{
		"nowhere.py: it does not exist": {mapper: "cat", ship: "nowhere.py"},
		"is shipped as x too":           {files: "touch x; tar cf a.tar x", mapper: "cat", ship: "x", archives: "a.tar#x"},
		"must be a plain file name":     {files: "touch x", mapper: "cat", ship: "x#../y"},
		"not on the PATH":               {mapper: "no-such-program"},
		"this machine has":              {mapper: "python0 m.py"},
		"sh -c 'cd x && cat'":           {mapper: "cd x && cat"},
		"needs quotes inside":           {files: "touch 'my m.py'", mapper: "my m.py"},
		"is not a folder":               {mapper: "cat", workDir: "missing"},
		"holds a different x":           {files: "mkdir w; echo 1 >x; echo 2 >w/x", mapper: "cat", ship: "x", workDir: "w"},
		"cannot be unpacked":            {files: "seq 9999 >f; tar cz f | head -c 999 >x.tgz", mapper: "cat", archives: "x.tgz"},
	} {
		job, _ := s.job(t)
		if _, err := prepare(t, job); err == nil || !strings.Contains(err.Error(), want) || len(listNames(job.TempDir)) > 0 {
			t.Errorf("got %v, want %q; left %q", err, want, listNames(job.TempDir))
		}
	}
}

func TestCheckFindsAMissingScript(t *testing.T) {
	job, _ := setting{mapper: "python3 m.py"}.job(t)
	if _, err := Check(t.Context(), job, storage.NewResolver(conf.New(), job.LaunchDir)); err == nil || !strings.Contains(err.Error(), "m.py") {
		t.Errorf("got %v", err)
	}
}

func TestHints(t *testing.T) {
	for want, s := range map[string]setting{
		"-file stop.txt":              {files: `touch stop.txt; echo 'open("st" + "op.txt")' >m.py`, mapper: "python3 m.py"},
		"-file s/helpers.py":          {files: `mkdir s; touch s/helpers.py; echo 'import helpers' >s/m.py`, mapper: "python3 m.py", ship: "s/m.py"},
		"interpreter /opt/none/perl":  {files: `echo '#!/opt/none/perl -w' >m`, mapper: "m"},
		"interpreter python0":         {files: `echo '#!/usr/bin/env python0' >m`, mapper: "m"},
		"'python3 m.py'":              {files: `echo 'print(1)' >m.py`, mapper: "m.py"},
		"stream.non.zero.exit.is.fai": {mapper: "grep z"},
		"write m.py in place of":      {files: "touch m.py", mapper: "python3 src/m.py", ship: "m.py"},
		"neither shipped":             {mapper: "python3 m.py"},
		"Windows line ends":           {files: `printf 'a=1\r\n\r\n' >lib.sh`, mapper: "sh -ec 'f=lib.sh; . ./$f'"},
		"env -S sh -e":                {files: `echo '#!/usr/bin/env sh -e' >m`, mapper: "m"},
		"sh -c 'cat && true'":         {mapper: "cat && true"},
		"nothing expands":             {mapper: "sh ~/m.sh"},
		"out of memory":               {mapper: "sh -c 'kill -9 $$'"},
	} {
		f := s.prepare(t)
		_, stderr, err := f.run("attempt_1")
		if hint := f.Hint(f.command, err, stderr); !strings.Contains(hint, want) {
			t.Errorf("%v, %q: hint %q, want %q", err, stderr, hint, want)
		}
		f.close()
	}
}

func TestDeadScratchIsClearedAndLiveKept(t *testing.T) {
	job, _ := setting{mapper: "cat"}.job(t)
	var runs [3]*Template
	for i := range runs {
		if i == 2 {
			_ = runs[0].scratch.Unlock() // as when its process dies
		}
		var err error
		if runs[i], err = prepare(t, job); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(runs[0].Scratch()); err == nil {
		t.Error("the dead run's scratch is still there")
	}
	if err := errors.Join(runs[1].scratch.Check(), runs[1].Close(), runs[2].Close()); err != nil {
		t.Error(err)
	}
}

func FuzzMentions(f *testing.F) {
	f.Add("from . import a.b\nopen('$x/y*.txt')", "-m")
	f.Fuzz(func(t *testing.T, text, word string) {
		names := listing{"a", "a.py", "y1.txt"}
		scriptsRunBy(text)
		for _, m := range []mentions{scriptMentions(word, script{text: []byte(text)}), commandMentions([]string{word, text})} {
			for _, mention := range append(m.paths, m.modules...) {
				for _, name := range append(names.matching(mention), names.modules(mention)...) {
					if !slices.Contains(names, name) {
						t.Errorf("%q gave %q", mention, name)
					}
				}
			}
		}
	})
}
