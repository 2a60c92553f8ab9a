package render_test

import (
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
)

func TestAFailureDependsOnAPlaceholderOnlyIfSomeValueAvoidsIt(t *testing.T) {
	const library = `{{ define "all" }}{{ .Values.host | quote }}`
	for body, want := range map[string]bool{
		`{{ if not (hasKey .Values.sizes .Values.typo) }}{{ fail "no such size" }}{{ end }}`:                 false,
		`{{ if eq .Values.mode "off" }}{{ fail "earlier" }}{{ end }}{{ required "set it" .Values.absent }}`:  false,
		`{{ if contains "{" .Values.host }}x{{ end }}` + "\n" + `{{ .Values.absent.field }}`:                 false,
		`{{ $m := .Values.mode }}{{ if not (has $m (list "a" "b")) }}{{ fail "choose" }}{{ end }}`:           true,
		`{{ if not (hasKey .Values.sizes .Values.mode) }}{{ fail "no such size" }}{{ end }}`:                 true,
		`{{ required "no such size" (get .Values.sizes .Values.mode) }}`:                                     true,
		`{{ required "no such size" (index .Values.sizes .Values.mode) }}`:                                   true,
		`{{ if not (and (eq .Values.mode "a") (hasSuffix ".org" .Values.host)) }}{{ fail "both" }}{{ end }}`: true,
		`{{ if not (kindIs "bool" .Values.mode) }}{{ fail "a switch" }}{{ end }}`:                            true,
		`{{ if .Values.mode }}{{ fail "not with that on" }}{{ end }}`:                                        true,
		`{{ $n := .Values.mode }}` + "\n" + `{{ if gt $n 2.0 }}x{{ end }}`:                                   true,
		`{{ $v := .Values.mode }}` + "\n" + `{{ if semverCompare "<9.0.0" $v }}{{ end }}`:                    true,
	} {
		request := requestFor(t, "-- app/templates/_all.tpl --\n"+library+"\n"+body+"{{ end }}\n-- app/templates/all.yaml --\n{{ include \"all\" . }}\n")
		request.Values = render.Values{"host": "www.xunsetxdomain", "mode": "xunsetxmode", "typo": "smal", "sizes": map[string]any{"small": "1"}}
		equal(t, body, run(t, request).Failure.UsesPlaceholder, want)
	}
}
