package yarn

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"streaming/streaming/conf"
)

func properties(settings ...string) *conf.Conf {
	c := conf.New()
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		c.Set(name, value)
	}
	return c
}

func TestManagerAddresses(t *testing.T) {
	const rm = "yarn.resourcemanager."
	for want, settings := range map[string][]string{
		"http://localhost:8088":        nil,
		"http://a:8088":                {rm + "address=a:8032"},
		"http://a:99":                  {rm + "hostname= a ", rm + "webapp.address=0.0.0.0:99"},
		"https://a:8090":               {rm + "hostname=a", "yarn.http.policy=HTTPS_ONLY"},
		"http://a:8088 http://[::1]:9": {rm + "ha.enabled=true", rm + "ha.rm-ids=x, y", rm + "hostname.x=a", rm + "webapp.address.y=[::1]:9"},
	} {
		cluster, err := Connect(properties(settings...))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(cluster.managers, " "); got != want {
			t.Errorf("%q gives %s, want %s", settings, got, want)
		}
	}
}

func connectTo(t *testing.T, handler http.HandlerFunc) *Cluster {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	cluster, err := Connect(properties("yarn.resourcemanager.webapp.address="+server.Listener.Addr().String(), patienceProperty+"=1"))
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

// The test cluster has no failover controller and no KDC, so these answers are played back here.

func TestStandbysRedirectIsFollowedWithTheBody(t *testing.T) {
	var received string
	cluster := connectTo(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/active" {
			http.Redirect(w, r, "/active?"+r.URL.RawQuery, http.StatusTemporaryRedirect)
			return
		}
		body, _ := io.ReadAll(r.Body)
		received = r.Method + " " + r.URL.Query().Get("user.name") + " " + string(body)
	})
	err := cluster.ask(t.Context(), http.MethodPost, "/apps", 7, nil)
	if want := "POST " + cluster.user + " 7"; err != nil || received != want {
		t.Errorf("received %q (%v), want %q", received, err, want)
	}
}

func TestUnusableManagersAreExplained(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"Kerberos": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", "Negotiate")
			w.WriteHeader(http.StatusUnauthorized)
		},
		"standby": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "There is no active one.") },
		"application id": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"application-id":"application_/.."}`)
		},
	} {
		if _, err := connectTo(t, handler).newApplication(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestMasterEnvironmentFollowsTheSite(t *testing.T) {
	c := properties("yarn.app.mapreduce.am.env=HADOOP_MAPRED_HOME=/opt/mr, LIST=a,b", "yarn.app.mapreduce.am.env.ONE=x,Y=z",
		classpathProperty+"=/opt/mr/share/hadoop/mapreduce/*")
	addStreamingJar(c)
	env := masterEnvironment(c)
	if env["HADOOP_MAPRED_HOME"] != "/opt/mr" || env["LIST"] != "a" || env["ONE"] != "x,Y=z" ||
		!slices.Contains(strings.Split(env["CLASSPATH"], "<CPS>"), "/opt/mr/share/hadoop/tools/lib/*") {
		t.Errorf("got %q", env)
	}
}

func FuzzParseHistory(f *testing.F) {
	f.Add(`{"type":"JOB_FINISHED","event":{"x":{"totalCounters":{"groups":[{"displayName":"g","counts":[{"displayName":"c","value":1}]}]}}}}`)
	f.Add(`{"type":"MAP_ATTEMPT_FAILED","event":{"x":{"attemptId":"attempt_1_0001_m_000000_0","error":"Error: no"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if log, err := parseHistory([]byte(text)); err != nil && (log.counters != nil || log.failed != nil) {
			t.Errorf("%+v came with %v", log, err)
		}
	})
}

func TestCounterNames(t *testing.T) {
	const java = "org.apache.hadoop.mapreduce."
	for given, want := range map[[2]string]string{
		{java + "FileSystemCounter", "HDFS_BYTES_READ"}: "File System Counters/HDFS: Number of bytes read",
		{java + "TaskCounter", "SPLIT_RAW_BYTES"}:       "Map-Reduce Framework/Input split bytes",
		{java + "TaskCounter", "MAP_INPUT_RECORDS"}:     "Map-Reduce Framework/Map input records",
		{"mine", "SPLIT_RAW_BYTES"}:                     "mine/SPLIT_RAW_BYTES",
	} {
		if group, name := counterNames(given[0], given[1]); group+"/"+name != want {
			t.Errorf("%q gives %s/%s, want %s", given, group, name, want)
		}
	}
}
