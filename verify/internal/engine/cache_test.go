package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
)

func TestMain(m *testing.M) {
	engine.ServeIfWorker()
	os.Exit(m.Run())
}

func smallFleet(t *testing.T) engine.Options {
	options := engine.Options{Root: t.TempDir(), CacheDir: t.TempDir(), Jobs: 1, Static: true}
	if err := (fleetgen.Shape{Clusters: 3, Shared: 2, Own: 3, Changed: 1, Charts: true, Varied: true}).Write(options.Root); err != nil {
		t.Fatal(err)
	}
	return options
}

func verify(t *testing.T, options engine.Options) (*engine.Results, error) {
	e, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	results, _, err := e.Verify(t.Context())
	return results, err
}

func printed(results *engine.Results, err error) string {
	if err != nil {
		return err.Error()
	}
	joined, err := results.Report()
	encoded, _ := json.MarshalIndent(joined, "", " ")
	return fmt.Sprint(string(encoded), err)
}

func uncached(t *testing.T, options engine.Options) string {
	options.NoCache = true
	return printed(verify(t, options))
}

func filesUnder(root string) (files []string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() {
			files = append(files, path)
		}
		return nil
	})
	return files
}

// edit makes one random change to the repo or the options, and returns what undoes a change to the repo.
func edit(random *rand.Rand, options *engine.Options) (description string, undo func()) {
	files := filesUnder(options.Root)
	file := files[random.IntN(len(files))]
	content, _ := os.ReadFile(file)
	write := func(path, text string) (string, func()) {
		before, err := os.ReadFile(path)
		info, _ := os.Stat(path)
		_ = os.WriteFile(path, []byte(text), 0o644)
		if err != nil {
			return "create " + path, func() { _ = os.Remove(path) }
		}
		// An edit that keeps the time must be seen too.
		_ = os.Chtimes(path, info.ModTime(), info.ModTime())
		return "edit " + path, func() { _ = os.WriteFile(path, before, 0o644) }
	}
	switch lines := strings.SplitAfter(string(content), "\n"); random.IntN(8) {
	case 0:
		_ = os.Remove(file)
		return "remove " + file, func() { _ = os.WriteFile(file, content, 0o644) }
	case 1:
		return write(filepath.Join(filepath.Dir(file), "added.yaml"), "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: added}\n")
	case 2:
		return write(filepath.Join(filepath.Dir(file), ".sourceignore"), filepath.Base(file)+"\n")
	case 3:
		options.FluxVersion = []string{"2.6", "2.7", "2.8"}[random.IntN(3)]
		return "Flux " + options.FluxVersion, func() { options.FluxVersion = "" }
	case 4:
		return write(file, strings.NewReplacer("10m", "1xm", "name: shared", "name: shored", "DOMAIN:", "DOMAIM:").Replace(string(content)))
	case 5:
		return write(file, "# moved down\n"+string(content))
	default:
		lines[random.IntN(len(lines))] = ""
		return write(file, strings.Join(lines, ""))
	}
}

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	for seed, steps := range []int{40, 12, 30} {
		options := smallFleet(t)
		options.Static = seed != 1
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		answers := map[string]bool{}
		// The watching engine has no disk cache, so that it leans on what it keeps in memory.
		watchOptions := options
		watchOptions.NoCache = true
		watching, err := engine.New(watchOptions)
		if err != nil {
			t.Fatal(err)
		}
		defer watching.Close()
		for step := range steps {
			description, undo := edit(random, &options)
			if seed == 2 {
				// Another checkout shares the builds and renders, but no cluster's findings.
				clone := options
				clone.Root = t.TempDir()
				if err := os.CopyFS(clone.Root, os.DirFS(options.Root)); err != nil {
					t.Fatal(err)
				}
				if got, want := printed(verify(t, clone)), uncached(t, clone); got != want {
					t.Fatalf("step %d, %s:\nin a clone: %s\nuncached: %s", step, description, got, want)
				}
			}
			got, want := printed(verify(t, options)), uncached(t, options)
			if got != want {
				t.Fatalf("seed %d, step %d, %s:\ncached: %s\nuncached: %s", seed, step, description, got, want)
			}
			if options.FluxVersion == "" && watching.Reload() == nil {
				results, _, err := watching.Verify(t.Context())
				if again := printed(results, err); again != want {
					t.Fatalf("seed %d, step %d, %s:\nwatching: %s\nuncached: %s", seed, step, description, again, want)
				}
			}
			answers[got] = true
			if random.IntN(4) > 0 {
				undo()
			}
		}
		if len(answers) < steps/3 {
			t.Errorf("seed %d: only %d distinct answers, so the edits test little", seed, len(answers))
		}
	}
}

func TestADamagedOrSharedCacheIsHarmless(t *testing.T) {
	options := smallFleet(t)
	want := uncached(t, options)
	var runs sync.WaitGroup
	for range 2 {
		runs.Go(func() {
			if got := printed(verify(t, options)); got != want {
				t.Errorf("beside another run: %s", got)
			}
		})
	}
	runs.Wait()
	entries := filesUnder(options.CacheDir)
	if len(entries) == 0 {
		t.Fatal("nothing was cached")
	}
	for _, entry := range entries {
		if err := os.Truncate(entry, 50); err != nil {
			t.Fatal(err)
		}
	}
	if got := printed(verify(t, options)); got != want {
		t.Errorf("after truncation: %s", got)
	}
}

func TestSecretsReachNeitherReportNorCache(t *testing.T) {
	const secret = "s3cr3t-Value_9f8e7d"
	options := smallFleet(t)
	options.Static = false
	for name, content := range map[string]string{
		"clusters/c0000/secret.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: vars, namespace: flux-system}\nstringData: {TOKEN: " + secret + "}\n---\n" +
			"apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: leaky, namespace: flux-system}\nspec:\n  interval: 1h\n  prune: true\n  path: ./leaky\n" +
			"  sourceRef: {kind: GitRepository, name: flux-system}\n  postBuild: {substituteFrom: [{kind: Secret, name: vars}]}\n",
		"leaky/service.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: apps}\nspec: {type: '${TOKEN}', ports: [{port: 80}]}\n---\n" +
			"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: '${TOKEN}', namespace: apps}\n",
	} {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(options.Root, name)), 0o755)
		if err := os.WriteFile(filepath.Join(options.Root, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := printed(verify(t, options))
	if strings.Contains(got, secret) || !strings.Contains(got, "spec.type") {
		t.Errorf("want a refusal of spec.type without its value: %s", got)
	}
	for _, entry := range filesUnder(options.CacheDir) {
		if content, _ := os.ReadFile(entry); bytes.Contains(content, []byte(secret)) {
			t.Errorf("the cache holds the secret: %s", content)
		}
	}
}

func TestMergedShardsAreTheWholeReport(t *testing.T) {
	options := smallFleet(t)
	random := rand.New(rand.NewPCG(7, 1))
	for step := range 8 {
		description, _ := edit(random, &options)
		var shards []*engine.Results
		count := 2 + step%3
		for index := count; index >= 1; index-- {
			part := options
			part.Shard = engine.Shard{Index: index, Count: count}
			results, err := verify(t, part)
			if err != nil {
				t.Fatal(err)
			}
			encoded, _ := json.Marshal(results)
			shards = append(shards, &engine.Results{})
			if err := json.Unmarshal(encoded, shards[len(shards)-1]); err != nil {
				t.Fatal(err)
			}
		}
		if got, want := printed(engine.Merge(shards)), printed(verify(t, options)); got != want {
			t.Fatalf("step %d, %s:\nmerged: %s\nwhole: %s", step, description, got, want)
		}
	}
}

// A deadline that no build can meet shows which ones run.
func TestAnEditRedoesOnlyWhatReadsIt(t *testing.T) {
	options := engine.Options{Root: t.TempDir(), CacheDir: t.TempDir(), Jobs: 1, Static: true}
	if err := (fleetgen.Apps{Rendered: 3}).Write(options.Root); err != nil {
		t.Fatal(err)
	}
	if got := printed(verify(t, options)); !strings.Contains(got, `"errors": 0`) || !strings.Contains(got, `"objects": 22`) {
		t.Fatal(got)
	}
	if err := os.WriteFile(filepath.Join(options.Root, fleetgen.AppFile), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	options.BuildTimeout = time.Nanosecond
	if got := printed(verify(t, options)); !strings.Contains(got, `"errors": 1`) || !strings.Contains(got, "app-0000") {
		t.Errorf("want only the edited build to run: %s", got)
	}
}
