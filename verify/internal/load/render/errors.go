package render

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	yamlLine         = regexp.MustCompile(`\bline (\d+): `)
	unloadableFile   = regexp.MustCompile(`^cannot load ([\w.]+):`)
	templatePosition = regexp.MustCompile(`([^\s():"]+/templates/[^():"\n]+):(\d+)(?::\d+)?`)
	helmErrorLead    = regexp.MustCompile(`^(?:parse|execution) error at \([^)]*\): `)
	executingLead    = regexp.MustCompile(`^:? ?executing "[^"]*" at `)
)

// loadFailure points an error of Helm's loader at the file that it names.
func loadFailure(err error, dir string) *Failure {
	failure := asFailure(StageLoad, err)
	failure.Template, failure.Line = "Chart.yaml", 1
	if match := unloadableFile.FindStringSubmatch(failure.Message); match != nil {
		failure.Template, failure.Line = match[1], max(1, lineIn(failure.Message))
	}
	failure.File = path.Join(dir, failure.Template)
	return failure
}

// lineIn returns the line that a YAML parser's message names, or 0.
func lineIn(message string) int {
	match := yamlLine.FindStringSubmatch(message)
	if match == nil {
		return 0
	}
	line, _ := strconv.Atoi(match[1])
	return line
}

// templateFailure splits an error of Helm's engine into the innermost template line and the cause.
func (in *install) templateFailure(err error) *Failure {
	text := err.Error()
	failure := asFailure(StageExecute, err)
	if strings.HasPrefix(text, "parse error") {
		failure.Stage = StageParse
	}
	positions := templatePosition.FindAllStringSubmatchIndex(text, -1)
	if len(positions) == 0 {
		return failure
	}
	position := positions[len(positions)-1]
	cause := executingLead.ReplaceAllString(oneLine(text[position[1]:]), "")
	if lead := helmErrorLead.FindString(text); lead != "" {
		position, cause = positions[0], oneLine(text[len(lead):])
	}
	failure.Place = in.place(text[position[2]:position[3]], "")
	failure.Line, _ = strconv.Atoi(text[position[4]:position[5]])
	if cause != "" {
		failure.Message = cause
	}
	return failure
}

// manifestFailure points a fault in a template's output at the template line that most likely wrote it.
func (in *install) manifestFailure(template, document string, err error) *Failure {
	failure := asFailure(StageManifest, err)
	failure.Place = in.place(template, "")
	rendered := strings.Split(document, "\n")
	if line := lineIn(failure.Message); line > 0 && line <= len(rendered) {
		failure.Line = sourceLine(in.source(template), rendered, line)
		// The parser counts lines of the output, which the reader does not have.
		failure.Message = yamlLine.ReplaceAllString(failure.Message, "")
		failure.Message, _, _ = strings.Cut(failure.Message, " at line ")
	}
	// kustomize quotes the whole object, which may be a Secret.
	failure.Message, _, _ = strings.Cut(failure.Message, " in object ")
	failure.Message = strings.TrimSuffix(strings.TrimPrefix(failure.Message, "MalformedYAMLError: "), " in File:")
	return failure
}
