package render_test

import "testing"

func TestRetryIsKeptOnlyWhereItDiffers(t *testing.T) {
	for value, want := range map[string][2]bool{
		`{{ .Release.Name }}`:                                {false, false},
		`{{ or .Release.IsInstall .Release.IsUpgrade }}-way`: {true, false},
		`r{{ .Release.Revision }}`:                           {true, true},
		`r{{ index .Release "Revision" }}`:                   {true, true},
		`n{{ len (lookup "v1" "ConfigMap" "shop" "a") }}`:    {true, true},
		`n{{ len (lookup "v1" "ConfigMap" "shop" "b") }}`:    {true, false},
		`{{ randAlpha 8 }}`:                                  {false, true},
	} {
		result := run(t, requestFor(t, configMap("app/templates/a.yaml", "a", value)))
		equal(t, value, [2]bool{result.ReadsAction, result.Retry != nil}, want)
	}
}
