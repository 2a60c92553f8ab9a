package render_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
)

// BenchmarkRender renders the chart in $FLUXGATE_BENCH_CHART, or else a small one, with the chart already loaded.
func BenchmarkRender(b *testing.B) {
	request := requestFor(b, configMap("app/templates/a.yaml", "{{ .Release.Name }}", "{{ toJson .Values | quote }}"))
	if dir := os.Getenv("FLUXGATE_BENCH_CHART"); dir != "" {
		request.Chart.Root, request.Chart.Path = filepath.Split(dir)
	}
	task := render.NewTask()
	objects(b, task.Run(request))
	for b.Loop() {
		task.Run(request)
	}
}
