package secret

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"testing"

	"streaming/streaming"
	"streaming/streaming/conf"
)

func TestMaskerLearnsSecretsWhereUsersPutThem(t *testing.T) {
	t.Setenv("AWS_SECRET_ACCESS_KEY", "from/the+environment")
	c := conf.New()
	c.Set("fs.s3a.secret.key", "from-a-property")
	c.Set("my.credential.enabled", "true")
	c.Set("hadoop.job.ugi", "alice,vendor-style")
	c.Set("mapred.child.env", "A=1,DB_TOKEN=in-a-list,B=2")
	c.Set("db", "postgres://app:from-a-url@db/x?api_key=from-a-query")
	m := NewMasker(c, "DB_PASSWORD=it's two words", "PIN_SECRET=42", "PLAIN=visible",
		`sh -c 'load --password=in#line --token separate -v shown'`, `curl -H "Authorization: Bearer header"`)

	for text, want := range map[string]string{
		"from/the+environment from-a-property":  "* *",
		"app:from-a-url@db from-a-query":        "app:*@db *",
		"A=1 in-a-list B=2":                     "A=1 * B=2",
		"alice vendor-style":                    "alice *",
		"it's two words":                        "*",
		streaming.ShellQuote("it's two words"):  "'*'",
		url.QueryEscape("from/the+environment"): "*",
		"in#line separate header":               "* * *",
		"PIN_SECRET=42, row 42":                 "PIN_SECRET=*, row 42",
		"visible shown true":                    "visible shown true",
	} {
		if got := strings.ReplaceAll(m.Text(text), Mask, "*"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestLoginsOfCommonClientsAreHidden(t *testing.T) {
	for text, want := range map[string]string{
		"sh -c '/usr/bin/mysql -uetl -pHunter2 sales'": "sh -c '/usr/bin/mysql -uetl -p* sales'",
		"curl -s -u etl:Hunter2 host":                  "curl -s -u etl:* host",
		"sqlplus -s scott/Hunter2@orcl":                "sqlplus -s scott/*@orcl",
		"DSN=scott/Hunter2@orcl":                       "DSN=scott/*@orcl",
		"DBPW=Hunter2":                                 "DBPW=*",
		"DB_AUTH=Hunter2":                              "DB_AUTH=*",
		"perl -pe1 a/data@x -u k:value":                "perl -pe1 a/data@x -u k:value",
	} {
		if got := strings.ReplaceAll(NewMasker(conf.New(), text).Text(text), Mask, "*"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestSecretsThatATaskExpandsAreHidden(t *testing.T) {
	c := conf.New()
	c.Set("plain", "behind-a-reference")
	c.Set("other", "in-a-property")
	c.Set("db.password", "${mapreduce.task.id}:${other}")
	m := NewMasker(c, "API_TOKEN=${plain}", "PASSWORD=hunter2-${mapreduce.task.partition}")
	got := strings.ReplaceAll(m.Text("behind-a-reference hunter2-7 task_1:in-a-property"), Mask, "*")
	if want := "* *7 task_1*"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettingsShowAllButTheirSecret(t *testing.T) {
	const secret = "s3cr3t-0123456789-abcdef"
	for _, setting := range []string{
		"JAVA_OPTS=-Xmx1g -Ddb.password=* -Da=b", "CONN=Server=db;Uid=bob;Pwd=*;Port=1", `CFG={"password":"*","a":1}`,
		"CFG={'user': 'bob', 'token': '*'}", "H=Authorization: *", "H=X-Api-Key: *", "U=jdbc:oracle:thin:scott/*@db:1521:x",
		"U=jdbc:hive2://db:10000/default;user=a;password=*", "U=https://bob:*@db/x", "U=https://db/x?a=1&token=*&b=2",
		"PASS=*", "SSHPASS=*", "DB_PW=*", "dbPwd=*", "pwd=*", "API_TOKEN_PROD=*", "OPENAI_KEY=*",
		"PWD=/home/bob", "OLDPWD=/home/bob", "JOIN_KEY=customer_id", "cache.bypass=always", "firstPass=/data/1", "PATH=/opt/secret:/usr/bin",
		"SSH_KEY=/home/bob/.ssh/id_ed25519",
	} {
		text := strings.ReplaceAll(setting, "*", secret)
		if got := strings.ReplaceAll(NewMasker(conf.New(), text).Text(text), Mask, "*"); got != setting {
			t.Errorf("%q became %q", setting, got)
		}
	}
	if got := NewMasker(conf.New(), `PASSWORD=a"b\c`).Text(fmt.Sprintf("%q", `a"b\c`)); got != `"`+Mask+`"` {
		t.Errorf("a quoted secret became %s", got)
	}
}

func TestSecretsInListsAndQueriesMayHoldPunctuation(t *testing.T) {
	for _, setting := range []string{"DB_PASSWORD=*", "ENV=A=1,DB_PASSWORD=*,B=2", "U=https://db/x?a=1&password=*&b=2"} {
		for _, secret := range []string{"ab;cdefgh", "$ecretive", "ab}cdefgh", "ab'cdefgh"} {
			text := strings.ReplaceAll(setting, "*", secret)
			if got := strings.ReplaceAll(NewMasker(conf.New(), text).Text(text), Mask, "*"); got != setting {
				t.Errorf("%q became %q", text, got)
			}
		}
	}
}

func TestMaskedErrorKeepsItsCauses(t *testing.T) {
	m := NewMasker(conf.New(), "API_TOKEN=hunter2")
	cause := &streaming.TaskError{Command: "run hunter2", Stderr: "hunter2", Reproduce: "API_TOKEN=hunter2 run", Err: fs.ErrPermission}
	err := m.Error(fmt.Errorf("gave up: %w", cause))
	failure, ok := errors.AsType[*streaming.TaskError](err)
	if !ok || !errors.Is(err, fs.ErrPermission) {
		t.Fatalf("causes lost: %v", err)
	}
	if all := fmt.Sprintf("%v %+v", err, *failure); strings.Contains(all, "hunter2") {
		t.Errorf("leaked: %s", all)
	}
}

func FuzzSettingNeverShows(f *testing.F) {
	f.Add("p@ss w0rd", `sh -c "x 'y`)
	f.Fuzz(func(t *testing.T, value, command string) {
		value = strings.TrimSpace(value)
		got := NewMasker(conf.New(), "PASSWORD="+value, command).Text(value)
		if len(value) > len("false") && got != Mask {
			t.Errorf("%q became %q", value, got)
		}
	})
}

func TestSecretNames(t *testing.T) {
	for name, want := range map[string]bool{
		"fs.s3a.secret.key": true, "AWS_SESSION_TOKEN": true, "DB_PASSWORD": true, "hadoop.job.ugi": true,
		"stream.num.map.output.key.fields": false, "mapreduce.job.output.key.class": false,
	} {
		if isSecret(name, "/x") != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}
