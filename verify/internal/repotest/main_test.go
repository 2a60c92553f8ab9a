package repotest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "curl" {
		os.Exit(curl(os.Args[1:]))
	}
	engine.ServeIfWorker()
	m.Run()
}
