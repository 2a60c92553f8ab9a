package trace

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var undecodableEnv = regexp.MustCompile(`env source files: \[([^\]]*)\]: line \[[\d ]*\] has invalid utf8`)

// undecodableEnvFile finds the line that kustomize cannot read. Its own message quotes that line, which may be a secret.
func (t *Trace) undecodableEnvFile(failure string, kustomization Place) (Fault, bool) {
	match := undecodableEnv.FindStringSubmatch(failure)
	if match == nil {
		return Fault{}, false
	}
	fault := Fault{Rule: ruleid.BuildFailed, Place: kustomization, Message: "an env file is not valid UTF-8: " + match[1], Fix: "Save it as UTF-8."}
	for name := range strings.FieldsSeq(match[1]) {
		path := filepath.Join(filepath.Dir(kustomization.Path), name)
		content, _ := t.view.Read(path)
		for i, line := range bytes.Split(content, []byte("\n")) {
			if !utf8.Valid(line) {
				fault.Place, fault.Message = Place{Path: path, Line: i + 1}, "the env file "+name+" is not valid UTF-8"
				return fault, true
			}
		}
	}
	return fault, true
}
