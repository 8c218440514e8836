package e2e

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestOozieChecksEverythingBeforeAnythingRuns(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t)
	u.Write(u.dfs("/data/precious"), "kept")
	tableReader := actionNode("b", "end", `<map-reduce><prepare><delete path="/table"/></prepare><streaming><mapper>cat</mapper></streaming>`+
		configurationXML("mapred.input.dir", "/in", "mapred.output.dir", "/out", "mapred.input.format.class", "DelegatingInputFormat",
			"mapreduce.input.multipleinputs.dir.formats", "/table;TextInputFormat")+`</map-reduce>`)
	for want, second := range map[string]string{
		`action "b": <hive> is not supported`:    actionNode("b", "end", "<hive/>"),
		"this transition closes a cycle":         scriptNode("b", "a", ""),
		`action "b" leads to "nowhere"`:          scriptNode("b", "nowhere", ""),
		"${nope}: variable [nope] cannot be":     scriptNode("b", "end", "${nope}"),
		"there is no function wf:nope":           scriptNode("b", "end", "${wf:nope()}"),
		"<file> hdfs://localhost/app/m.py does":  streamingNode("b", "end", "m.py", "<file>m.py</file>"),
		"as in Oozie the command is URL-decoded": streamingNode("b", "end", "date %Y"),
		"this would delete the job's own input":  streamingNode("b", "end", "cat", `<prepare><delete path="/in"/></prepare>`),
		"this would delete the job's own input ": tableReader,
		`action "b": the Java class My$Map is`:   actionNode("b", "end", "<map-reduce>"+configurationXML("mapreduce.map.class", "My$Map")+"</map-reduce>"),
		`action "b": its <configuration> needs`:  actionNode("b", "end", "<map-reduce><streaming/></map-reduce>"),
		"<mkdir> needs an absolute path":         actionNode("b", "end", `<fs><mkdir path="here"/></fs>`),
		"permissions must look like 755":         actionNode("b", "end", `<fs><chmod path="/a" permissions="u+x"/></fs>`),
		`the parameter "day" has no value`:       scriptNode("b", "end", "") + `<parameters><property><name>day</name></property></parameters>`,
	} {
		u.define("/app", actionNode("a", "b", `<fs><delete path="/data"/></fs>`), second)
		u.job("-config", "job.properties", "-run").Exits(1).Prints("").Says("hdfs://localhost/app/workflow.xml:3: " + want)
	}
	// A branch that the properties rule out may use what is not set.
	u.define("/app", decisionNode("a", "${not empty wf:conf('extra')}", "b", "c"), scriptNode("b", "end", "${extra}"),
		actionNode("c", "end", `<fs><delete path="/data"/></fs>`))
	u.job("-config", "job.properties", "-dryrun").OK().Prints("OK\n").Says("c (fs): delete /data")
	u.holds(u.dfs("/data/precious"), "kept")
	u.Run("oozie", "jobs").Prints("No Jobs match your criteria!\n")
	u.run("-Doozie.wf.application.path=/other").Exits(1).Says("does not exist in the sandbox", "hadoop fs -put")
}

func TestOozieNeverWidensADelete(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t)
	u.Write("job.properties", u.Read("job.properties")+"user.name=me\nblank=\ndot=.\nup=x/..\nouter=${inner}\ninner=/user/me/data/${blank}\nunbound=/user/me/data/${nope}\n")
	u.Write(u.dfs("/user/me/data/precious"), "kept")
	u.Write(u.dfs("/in"), "line\n")
	u.Env = append(u.Env, "HADOOP_USER_NAME=me")
	for _, path := range []string{
		"/user/me/data/${nope}", "/user/me/data/${blank}", "/user/me/data/${blank}*", "/user/me/data/${dot}", "/user/me/data/${up}",
		"/user/me/data/${wf:conf('nope')}", "${outer}", "${wf:conf('outer')}", "${unbound}", "${concat('/user/me/data/', blank)}",
		"/user/me/data/${wf:actionData('a')['nope']}", "${concat('/user/me/data/', wf:actionData('a')['nope'])}", "/user/m*",
		"${replaceAll('/user/me/data/X', 'X', blank)}", "${nameNode}",
	} {
		u.define("/app", scriptNode("a", "b", "", "<capture-output/>"), streamingNode("b", "end", "cat", `<prepare><delete path="`+path+`"/></prepare>`))
		u.run().Exits(1)
		u.holds(u.dfs("/user/me/data/precious"), "kept")
	}
	u.define("/app", subWorkflowNode("a", "end", "<app-path>/child</app-path>"+configurationXML("dir", "/user/me/data/${blank}")))
	u.define("/child", actionNode("a", "end", `<fs><delete path="${dir}"/></fs>`))
	u.run().Exits(1).Says("built from an empty or undefined value", "nothing is removed")
	u.holds(u.dfs("/user/me/data/precious"), "kept")

	u.Write("real/precious", "kept")
	u.define("/app", actionNode("a", "end", `<fs><delete path="${work}/real"/><delete path="/user/${wf:user()}/${empty blank ? 'data' : blank}"/></fs>`))
	u.run().OK()
	if u.holds("real/precious", "kept"); u.Exists(u.dfs("/user/me/data")) {
		t.Error("a delete with a proper default did not happen")
	}
}

func TestOozieFileOperations(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, actionNode("a", "end", `<fs><name-node>${nameNode}</name-node><delete path="/old" skip-trash="false"/><delete path="/none*"/>
		<mkdir path="/new/deep"/><touchz path="/new/deep/flag"/><move source="/in/*.txt" target="/new"/><move source="/new/a.txt" target="/new/c.txt"/>
		<chmod path="/new" permissions="-rwxr-x---"/><chmod path="/in" permissions="700" dir-files="false"/>
		<chgrp path="/new" group="hadoop"><recursive/></chgrp><setrep path="/new/b.txt" replication-factor="2"/></fs>`))
	u.Env = append(u.Env, "HADOOP_USER_NAME=me")
	for _, name := range []string{"/in/a.txt", "/in/b.txt", "/in/other", "/old/file"} {
		u.Write(u.dfs(name), name)
	}
	u.run().OK()
	u.holds(u.dfs("/new/c.txt"), "/in/a.txt")
	u.holds(u.dfs("/user/me/.Trash/Current/old/file"), "/old/file")
	for name, want := range map[string]fs.FileMode{"/new": 0o750, "/new/b.txt": 0o750, "/new/deep/flag": 0o644, "/in": 0o700, "/in/other": 0o644} {
		if info, err := os.Stat(u.dfs(name)); err != nil || info.Mode().Perm()&0o755 != want {
			t.Errorf("%s: %v, %v; want mode %o", name, info, err, want)
		}
	}
	for code, operations := range map[string]string{
		"FS006": `<delete path="/new"/><move source="/gone" target="/new"/>`,
		"FS008": `<move source="/in/other" target="/new/c.txt"/>`,
		"FS009": `<chmod path="/gone" permissions="755"/>`,
		"FS012": `<move source="/new/*.txt" target="/one"/>`,
		"JA018": `<touchz path="/new/c.txt"/>`,
	} {
		u.define("/app", actionNode("a", "end", "<fs>"+operations+"</fs>"))
		u.run().Exits(1).Says("ERROR " + code)
		u.holds(u.dfs("/new/c.txt"), "/in/a.txt")
	}
}

func TestOoziePropertiesAndTheirOrder(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t,
		`<parameters><property><name>p</name><value>parameter</value></property><property><name>q</name><value>parameter</value></property></parameters>`,
		`<global><job-xml>global.xml</job-xml>`+configurationXML("x.4", "global", "x.5", "global")+`</global>`,
		actionNode("a", "end", `<map-reduce><streaming><mapper>sh -c 'cat >/dev/null; echo $x_1 $x_2 $x_3 $x_4 $x_5 $V $(cat linked unpacked/member)'</mapper>
			<env>V=${p} ${q} ${r} ${s}</env></streaming><job-xml>own.xml</job-xml><file>/shared/file#linked</file><archive>a.tar#unpacked</archive>`+
			configurationXML("mapred.input.dir", "/in", "mapred.output.dir", "/out", "mapred.reduce.tasks", "0", "x.5", "inline")+`</map-reduce>`))
	u.Write(u.dfs("/app/global.xml"), configurationXML("x.1", "global.xml", "x.2", "global.xml"))
	u.Write(u.dfs("/app/own.xml"), configurationXML("x.2", "${wf:name()}.xml", "x.3", "own.xml"))
	u.Write(u.dfs("/app/config-default.xml"), configurationXML("x.3", "default", "x.4", "default", "q", "default", "r", "default", "s", "default"))
	u.Write("job.properties", u.Read("job.properties")+"r=file\ns=file\n")
	u.Write(u.dfs("/in"), "line\n")
	u.Write(u.dfs("/shared/file"), "shipped\n")
	u.Write("member", "archived\n")
	u.Run("tar", "cf", u.dfs("/app/a.tar"), "member").OK()
	u.run("-D", "s=option").OK()
	u.holds(u.dfs("/out/part-00000"), "global.xml test.xml default global inline parameter default file option shipped archived\t\n")
}

func TestOozieValuesStayText(t *testing.T) {
	t.Parallel()
	const value = `it's "c++" 100% <a>&amp; $(touch x); | ${wf:id()} \ A=b`
	u := newOozieUser(t,
		actionNode("a", "b", `<shell><exec>scripts/save.sh</exec><argument>${v}</argument><env-var>TO=${work}/saved</env-var><file>scripts/save.sh</file></shell>`),
		streamingNode("b", "end", `${program} '${v}' "[${v}]" ${options} 1%2B1`))
	u.Write(u.dfs("/app/scripts/save.sh"), "#!/bin/sh\r\nprintf %s \"$1\" >$TO; test ! -e job.properties -a -s $OOZIE_ACTION_CONF_XML\r\n")
	u.Write(u.dfs("/in"), "line\n")
	u.run("-Dv="+value, `-Dprogram=sh -c 'printf "%25s," "$@"' sh`, "-Doptions=-x 'y z'").OK()
	u.holds("saved", value)
	u.holds(u.dfs("/out/b/part-00000"), value+",["+value+"],-x,y z,1+1,\t\n")
}

func TestOozieLimitsCapturedOutput(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, scriptNode("a", "end", "seq 1000", "<capture-output/>"))
	u.run().Exits(1).Says("exceeds its limit of 2048 bytes")
	u.run("-Doozie.action.max.output.data=5000").OK()
}

func TestOozieKeepsSecretsOutOfLogsAndRecords(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, scriptNode("a", "b", "echo ${dbPassword} >&2; echo authToken=made$((6*7))up", "<capture-output/>"),
		streamingNode("b", "end", `sh -c 'echo $0 $1 | tee -a $2/marks >&amp;2; exit 1' ${dbPassword} ${wf:actionData('a')['authToken']} ${work}`))
	u.Write(u.dfs("/in"), "line\n")
	id := workflowID(u.run("-DdbPassword=swordfish").Exits(1).Omits("swordfish").Omits("made42up"))
	if !strings.HasPrefix(u.Read("marks"), "swordfish made42up\n") {
		t.Errorf("the mapper got %q", u.Read("marks"))
	}
	u.Bash("grep -r -e swordfish -e made42up ~/.local/state").Exits(1)
	u.job("-rerun", id).Exits(1).Says("dbPassword may hold a secret")
	u.job("-rerun", id, "-wait", "-DdbPassword=swordfish").Exits(1).Says(`the output of "a" held a secret`)
}

func TestOozieReportShowsEachNode(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, scriptNode("a", "b", "true"), scriptNode("b", "end", "echo '<script>' >&2; false"))
	id := workflowID(u.run().Exits(1))
	page := u.job("-report", id).OK().Omits("<script>").Says("&lt;script&gt;",
		`<g class="node ok"><title>a<`, `<g class="node error"><title>b<`, `<g class="node killed"><title>fail<`, `<g class="node not-run"><title>end<`)
	u.Run("streaming", "job", "-report", id, "page.html").OK()
	u.holds("page.html", page.Stdout)
}

func TestOozieWorkflowHasOneHomeFolder(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, actionNode("a", "end", `<map-reduce><prepare><delete path="/user/${wf:user()}/out"/></prepare>
		<streaming><mapper>cat</mapper></streaming>`+configurationXML("mapred.input.dir", "/in", "mapred.output.dir", "out")+`</map-reduce>`))
	u.Env = append(u.Env, "HADOOP_USER_NAME=me")
	u.Write(u.dfs("/in"), "line\n")
	for range 2 {
		u.run("-Duser.name=etl").OK().Says("set HADOOP_USER_NAME=etl")
		u.Run("oozie", "-Dother=1", "-Duser.name=you", "job", "-config", "job.properties", "-run", "-wait").OK()
	}
	u.holds(u.dfs("/user/me/out/part-00000"), "line\t\n")
	u.holds(u.dfs("/user/you/out/part-00000"), "line\t\n")
}

func TestOozieNamesRemediesThatAWorkflowHas(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t)
	u.Write(u.dfs("/in"), "line\n")
	u.Write(u.dfs("/out/a/old"), "")
	for want, node := range map[string]string{
		"no.sh is not shipped with <file> and not on the PATH": actionNode("a", "end", "<shell><exec>no.sh</exec></shell>"),
		"no.sh is not shipped with <file>":                     actionNode("a", "end", "<shell><exec>sh</exec><argument>no.sh</argument></shell>"),
		`<prepare><delete path="hdfs://localhost/out/a"/>`:     streamingNode("a", "end", "cat"),
		"write %2B for a plus sign":                            streamingNode("a", "end", "awk '{i++}'"),
	} {
		u.define("/app", node)
		u.run().Exits(1).Says(want).Omits("launch folder").Omits("-overwrite")
	}
}

func TestOozieInfoListsARangeOfActions(t *testing.T) {
	t.Parallel()
	u := newOozieUser(t, scriptNode("a", "b", "true"), scriptNode("b", "end", "true"))
	id := workflowID(u.run().OK())
	u.job("-info", id, "-len", "1000").OK().Says("@:start:", "@end")
	u.job("-info", id, "-offset", "2", "-len", "1").OK().Says("@a").Omits("@:start:").Omits("@b")
}
