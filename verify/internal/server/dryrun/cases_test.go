package dryrun_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

// expectation is a comment on the line at fault: the rule, or "unchecked", and words of the message, fix or detail.
var expectation = regexp.MustCompile(`# want ([a-z-]+): ([^#]*)`)

var fluxRelease = regexp.MustCompile(`(?m)^flux: 2\.(\d+)$`)

// Each archive is a repo. Whatever is reported must be expected, on that very line, and the other way round.
func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	// All cases share a runner, and reuse the same names for different things.
	runner := newRunner(t, dryrun.Options{})
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive := string(must(os.ReadFile(file)))
			options := resolve.Options{Root: resolvetest.Repo(t, archive)}
			if match := fluxRelease.FindStringSubmatch(archive); match != nil {
				options.FluxRelease, _ = fleet.ParseFluxRelease("2." + match[1])
			}
			compare(t, archive, reported(t, runner, resolvetest.ClusterWith(t, options)))
		})
	}
}

type entry struct{ rule, place, text string }

// reported returns what the dry run adds to a cluster.
func reported(t *testing.T, runner *dryrun.Runner, cluster *fleet.Cluster) []entry {
	t.Helper()
	if len(cluster.Problems) > 0 {
		t.Fatalf("the repo does not resolve: %#v", cluster.Problems)
	}
	cluster.Unchecked = nil
	if _, err := runner.Check(t.Context(), cluster); err != nil {
		t.Fatal(err)
	}
	findingtest.CheckStyle(t, cluster.Problems, cluster.Unchecked)
	var entries []entry
	for _, found := range cluster.Problems {
		entries = append(entries, entry{found.Rule, found.String(), strings.Join([]string{found.Message, found.Fix, found.Detail, string(found.Severity)}, " | ")})
	}
	for _, skipped := range cluster.Unchecked {
		entries = append(entries, entry{"unchecked", "", skipped.Object + " | " + skipped.Reason})
	}
	return entries
}

func compare(t *testing.T, archive string, got []entry) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		for index, line := range strings.Split(string(file.Data), "\n") {
			place := fmt.Sprintf("%s:%d", file.Name, index+1)
			for _, want := range expectation.FindAllStringSubmatch(line, -1) {
				words := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want[2])), ` \.\.\. `, "(?s).*"))
				match := slices.IndexFunc(got, func(e entry) bool {
					return e.rule == want[1] && cmp.Or(e.place, place) == place && words.MatchString(e.text)
				})
				if match < 0 {
					t.Errorf("%s: missing %s: %s", place, want[1], want[2])
					continue
				}
				got = slices.Delete(got, match, match+1)
			}
		}
	}
	for _, extra := range got {
		t.Errorf("%s: unexpected %s: %s", extra.place, extra.rule, extra.text)
	}
}

func newRunner(t testing.TB, options dryrun.Options) *dryrun.Runner {
	runner := dryrun.New(options)
	t.Cleanup(runner.Close)
	return runner
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
