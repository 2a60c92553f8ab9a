package report

import (
	"slices"
	"strings"
	"unicode"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
)

// publicLines returns a YAML file's lines, hiding each that may hold a secret. It goes by indentation
// and does not parse, because findings often point into broken files and templates. In doubt it hides.
func publicLines(fileName, text string) []sourceLine {
	var lines []sourceLine
	var document []outlineLine
	flush := func() {
		concealed := concealedDocument(fileName, document)
		for _, line := range document {
			public := sourceLine{Number: len(lines) + 1, Hidden: line.private || concealed && !line.identity}
			if !public.Hidden {
				public.Text = line.text
			}
			lines = append(lines, public)
		}
		document = nil
	}
	var parents outline
	for raw := range strings.Lines(text) {
		if raw = strings.TrimRight(raw, " \t\r\n"); raw == "---" || strings.HasPrefix(raw, "--- ") {
			flush()
			parents = nil
		}
		document = append(document, parents.next(raw))
	}
	flush()
	return lines
}

// outlineLine is a line, and what its place in the document says about it.
type outlineLine struct {
	text string
	// private lines are never shown. identity lines name the object, and are shown even in a Secret.
	private, identity bool
	// declaresKind marks the document's own kind, and opensSecret a line that starts a Secret or a patch of one.
	declaresKind, opensSecret bool
}

// concealedDocument reports whether nothing but the document's identity may be shown.
// One with no kind may be values, a JSON patch or a generator's input.
func concealedDocument(fileName string, document []outlineLine) bool {
	if slices.ContainsFunc(document, func(l outlineLine) bool { return l.opensSecret }) {
		return true
	}
	kindless := []string{"kustomization.yaml", "kustomization.yml", "Chart.yaml", ".fluxgate.yaml"}
	return !slices.Contains(kindless, fileName) && !slices.ContainsFunc(document, func(l outlineLine) bool { return l.declaresKind })
}

// outline holds the keys that enclose the present line, the outermost first.
type outline []outlineKey

type outlineKey struct {
	indent             int
	name               string
	private, reference bool
}

func (o *outline) next(raw string) outlineLine {
	body := strings.TrimLeft(raw, " \t-")
	if body == "" {
		return outlineLine{text: raw, identity: true}
	}
	if strings.HasPrefix(body, "#") {
		// People leave old passwords in comments.
		return outlineLine{private: true}
	}
	key := outlineKey{indent: len(raw) - len(body)}
	if strings.HasPrefix(body, "{{") || strings.Contains(raw[:key.indent], "\t") {
		// A template's action and a line indented with a tab do not show what they belong to.
		return outlineLine{private: true}
	}
	for len(*o) > 0 && (*o)[len(*o)-1].indent >= key.indent {
		*o = (*o)[:len(*o)-1]
	}
	var parent outlineKey
	if len(*o) > 0 {
		parent = (*o)[len(*o)-1]
	}
	body, _, _ = strings.Cut(body, " #")
	name, value, isKey := strings.Cut(body+" ", ": ")
	key.name, value = strings.Trim(name, `"' `), strings.Trim(value, `"', `)
	key.private = parent.private || hasPrivateKey(body)
	key.reference = parent.reference || isKey && isReference(key.name)
	*o = append(*o, key)

	top := key.indent == 0
	heading := isKey && !parent.private && slices.Contains([]string{"", "|", "|-", ">", ">-"}, value)
	line := outlineLine{
		text:         strings.TrimRight(raw[:key.indent]+body, " "),
		private:      key.private && !heading,
		declaresKind: top && key.name == "kind",
		identity: top && slices.Contains([]string{"apiVersion", "kind", "metadata"}, key.name) && !strings.Contains(value, "{") ||
			len(*o) == 2 && parent.name == "metadata" && (key.name == "name" || key.name == "namespace"),
	}
	flat := strings.Join(strings.FieldsFunc(body, func(r rune) bool { return r == '"' || r == '\'' || r == ' ' }), "")
	line.opensSecret = !key.reference && strings.Contains(flat, "kind:Secret") && !strings.Contains(flat, "kind:SecretStore") ||
		strings.Contains(flat, "stringData") || top && key.name == "sops"
	return line
}

// isReference reports whether a key only points at another object.
func isReference(key string) bool {
	return strings.HasSuffix(key, "From") || strings.HasSuffix(key, "Ref") || key == "secretName"
}

// hasPrivateKey reports whether any key on the line, in block or flow style, holds free-form or secret content.
func hasPrivateKey(body string) bool {
	parts := strings.Split(body, ":")
	for _, part := range parts[:len(parts)-1] {
		part = strings.TrimRight(part, `"' `)
		key := part[strings.LastIndexAny(part, `"' {[,`)+1:]
		switch key {
		case "data", "binaryData", "literals", "values", "value", "defaultValues", "inputs", "substitute", "variables",
			"env", "args", "command", "headers", "config", "key":
			return true
		}
		if hasSecretWord(key) && !isReference(key) {
			return true
		}
	}
	return false
}

func hasSecretWord(text string) bool {
	text = strings.ToLower(text)
	words := []string{"pass", "pwd", "secret", "token", "credential", "auth", "private", "salt", "dsn", "connection", "webhookurl", "bearer", "cookie", "license"}
	return strings.HasSuffix(text, "key") || strings.HasSuffix(text, "keys") ||
		slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// looksSecret finds credentials under any key: by their shape, in an assignment, or as a long random word.
func looksSecret(body string) bool {
	if redact.NewMasker(nil).Log(body) != body || strings.Contains(body, "-----BEGIN") || strings.Contains(body, "ENC[") {
		return true
	}
	const randomLength = 16
	for run := range strings.FieldsFuncSeq(body, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(run) >= randomLength && strings.ContainsFunc(run, unicode.IsDigit) {
			return true
		}
	}
	return false
}
