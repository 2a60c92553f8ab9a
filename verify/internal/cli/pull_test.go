package cli

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull/pulltest"
)

// TestPullScripts runs the scripts that need a server.
func TestPullScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "pull"),
		RequireExplicitExec: true,
		Setup:               func(env *testscript.Env) error { return serve(t, env) },
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "publish": publish, "serve-crd": serveCRD},
	})
}

// serve starts a server for a script. $SERVER is its host, also in the script's files.
func serve(t *testing.T, env *testscript.Env) error {
	server := pulltest.NewServer(t.TempDir())
	env.Defer(server.Close)
	env.Values["server"] = server
	env.Setenv("SERVER", server.Host)
	env.Setenv("FLUXGATE_CACHE_DIR", filepath.Join(env.WorkDir, "cache"))
	files, err := filesIn(env.WorkDir)
	for name, content := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(env.WorkDir, name), []byte(strings.ReplaceAll(content, "$SERVER", server.Host)), 0o600)
		}
	}
	return err
}

func filesIn(dir string) (map[string]string, error) {
	files := map[string]string{}
	return files, filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		files[name[len(dir)+1:]] = string(content)
		return err
	})
}

// publish puts a directory on the server: publish helm|oci-chart|oci|git NAME VERSION DIR. publish nothing stops the server.
func publish(ts *testscript.TestScript, _ bool, args []string) {
	server := ts.Value("server").(*pulltest.Server)
	if args[0] == "nothing" {
		server.Close()
		return
	}
	name, version := args[1], args[2]
	files, err := filesIn(ts.MkAbs(args[3]))
	ts.Check(err)
	if manifest, isChart := files["Chart.yaml"]; isChart {
		files["Chart.yaml"] = strings.ReplaceAll(manifest, "VERSION", version)
	}
	switch args[0] {
	case "helm":
		server.AddChart(name, version, pulltest.Archive(name+"/", files))
	case "oci-chart":
		err = server.Push(name+":"+version, pulltest.ChartLayer, pulltest.Archive(name+"/", files))
	case "oci":
		err = server.Push(name+":"+version, pulltest.ArtifactLayer, pulltest.Archive("", files))
	case "git":
		_, err = server.Commit(name, version, files)
	}
	ts.Check(err)
}

// serveCRD puts a file where a mirror has the CRD of a kind: serve-crd KIND.GROUP FILE.
func serveCRD(ts *testscript.TestScript, _ bool, args []string) {
	entry, _ := lock.OfCRD(schema.ParseGroupKind(args[0]))
	at := path.Join("/", strings.TrimPrefix(entry.URL, lock.CRDHost), entry.Version, entry.File)
	ts.Value("server").(*pulltest.Server).Put(at, []byte(ts.ReadFile(args[1])))
}

func TestProgressBarFitsOneLine(t *testing.T) {
	if got, want := progressBar(1, 4, "oci://a\x1b[2J/long-name", 40), "[#####---------------] 1/4 oci://a [2J/"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
