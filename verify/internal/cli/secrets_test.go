package cli

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fluxgate/fluxgate/verify/internal/report"
)

var plantingPlace = regexp.MustCompile(`@[A-Z]+@`)

// plantedSecret is short or long, letters or digits, and like no text of the repo or of a report.
func plantedSecret(random *rand.Rand) string {
	alphabet := []string{"bcdfghjkmqvwxz", "bcdfghjkmqvwxzBCDFGHJKMQVWXZ23456789", "23456789"}[random.IntN(3)]
	secret := make([]byte, []int{7, 9, 11}[random.IntN(3)])
	for i := range secret {
		secret[i] = alphabet[random.IntN(len(alphabet))]
	}
	if alphabet[0] == '2' {
		// As a number it would change the type of its field.
		secret[0] = 'q'
	}
	return string(secret)
}

// TestPlantedSecretsReachNoOutput plants random secrets in testdata/planted.txtar, whose charts, patches and faults pass them on.
func TestPlantedSecretsReachNoOutput(t *testing.T) {
	template, err := os.ReadFile("testdata/planted.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(3) {
		random, root, cache := rand.New(rand.NewPCG(seed, 1)), t.TempDir(), t.TempDir()
		planted := map[string]string{}
		plant := func() {
			places := map[string]string{"@BAD@": "\xfc", "@COMMON@": "redis"}
			archive := plantingPlace.ReplaceAllStringFunc(string(template), func(place string) string {
				if places[place] == "" {
					places[place] = plantedSecret(random)
					planted[places[place]] = place
				}
				return places[place]
			})
			for _, file := range txtar.Parse([]byte(archive)).Files {
				path := filepath.Join(root, file.Name)
				if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, file.Data, 0o600) != nil {
					t.Fatal("cannot write", path)
				}
			}
		}
		plant()
		commit := exec.Command("sh", "-ec", "git init -q; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm base")
		commit.Dir, commit.Env = root, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if out, err := commit.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		plant()

		outputs := map[string]string{}
		commands := []string{
			"build --charts", "build --charts --format json", "plan", "plan --format json", "images", "images --format json", "fix --dry-run",
			"diff --base HEAD -v", "diff --base HEAD --static --format json", "verify --shard 1/1 --format json",
		}
		for _, format := range report.Formats {
			commands = append(commands, "verify -v --format "+format)
		}
		for _, line := range append(commands, "verify --write-baseline") {
			command := exec.CommandContext(t.Context(), "fluxgate", append(strings.Fields(line), "--cache-dir", cache)...)
			command.Dir = root
			out, _ := command.CombinedOutput()
			if outputs[line] = string(out); command.ProcessState.ExitCode() > exitFindings {
				t.Errorf("%s: %s", line, out)
			}
		}
		for _, stored := range []string{cache, filepath.Join(root, ".fluxgate-baseline.json")} {
			_ = filepath.WalkDir(stored, func(path string, _ fs.DirEntry, _ error) error {
				content, _ := os.ReadFile(path)
				outputs[path] = string(content)
				return nil
			})
		}

		for name, output := range outputs {
			for secret, place := range planted {
				decimal := strings.Trim(fmt.Sprintf("%d", []byte(secret)), "[]")
				for _, form := range []string{secret, strings.ToUpper(secret), base64.StdEncoding.EncodeToString([]byte(secret[:6])), decimal} {
					if at := strings.Index(output, form); at >= 0 {
						t.Errorf("seed %d: %s holds %s: %q", seed, name, place, output[max(at-80, 0):at+len(form)])
					}
				}
			}
		}
		// The search means something only if the secrets did flow, and the masking only if it spared the rest.
		for name, wanted := range map[string][]string{
			"build --charts": {
				"name: redis\n", "image: redis:7\n", "run: redis --auth (redacted)\n", "substituted: user (redacted) at", "chained: (redacted)\n",
				"copied: (redacted)\n", "patched: (redacted)\n", "upper: (redacted)\n",
			},
			"verify -v --format text": {"not defined", "refusing (redacted)", "not valid UTF-8", `"(redacted)" is not supported`, "ConfigMap/default/redis"},
		} {
			for _, text := range wanted {
				if !strings.Contains(outputs[name], text) {
					t.Fatalf("seed %d: %s lacks %q:\n%s", seed, name, text, outputs[name])
				}
			}
		}
	}
}
