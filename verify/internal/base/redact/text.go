package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	// shortestValue is the length below which a value cannot be told from ordinary text.
	shortestValue = 4
	// shortestFragment is the length from which a value is masked even inside a longer word.
	shortestFragment = 8
	// shortestLine is the length from which one line of a longer value is masked on its own.
	shortestLine = 20
)

// Masker hides known secret values, and whatever looks like one. It is safe for concurrent use.
// A nil Masker knows no values.
type Masker struct {
	forms map[string]struct{}
	// lengths holds the lengths of the forms that start with each prefix.
	lengths map[string][]int
}

// NewMasker returns a Masker that knows values in their plain, base64, quoted and URL-escaped forms.
func NewMasker(values []string) *Masker {
	m := &Masker{forms: map[string]struct{}{}, lengths: map[string][]int{}}
	for _, value := range values {
		trimmed := strings.TrimSpace(value)
		if len(trimmed) < shortestValue || holdsNothing(trimmed) {
			continue
		}
		m.addForms(trimmed)
		m.add(base64.StdEncoding.EncodeToString([]byte(value)))
		// A block that YAML has indented no longer matches whole.
		for line := range strings.Lines(trimmed) {
			if line = strings.TrimSpace(line); len(line) >= shortestLine && !strings.ContainsAny(line, " \t") && !strings.HasSuffix(line, ":") {
				m.add(line)
			}
		}
	}
	return m
}

func (m *Masker) addForms(value string) {
	quoted := strconv.Quote(value)
	asJSON, _ := json.Marshal(value)
	for _, form := range []string{
		value, quoted[1 : len(quoted)-1], string(asJSON[1 : len(asJSON)-1]), strings.ReplaceAll(value, "'", "''"),
		url.QueryEscape(value), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value)),
	} {
		m.add(form)
	}
	// Helm prints a long number from its values with an exponent.
	if number, err := strconv.ParseUint(value, 10, 64); err == nil && len(value) >= shortestFragment && value[0] != '0' {
		m.add(strconv.FormatFloat(float64(number), 'e', -1, 64))
	}
	// Inside a longer encoded text, such as user:password, the value starts at one of three offsets.
	for offset := range 3 {
		if rest := value[offset:]; len(rest) >= 6 {
			whole := []byte(rest[:len(rest)/3*3])
			m.add(base64.StdEncoding.EncodeToString(whole))
			m.add(base64.URLEncoding.EncodeToString(whole))
		}
	}
}

func (m *Masker) add(form string) {
	m.forms[form] = struct{}{}
	if prefix := form[:shortestValue]; !slices.Contains(m.lengths[prefix], len(form)) {
		m.lengths[prefix] = append(m.lengths[prefix], len(form))
	}
}

// Text masks the known values, credentials in URLs, private keys and tokens of well-known shapes.
// It leaves all other text alone, so it suits messages.
func (m *Masker) Text(text string) string { return maskShapes(m.maskKnown(text), nil) }

// Log is Text, and also masks what is assigned to a sensitive-looking key, as in password=x or "token": "x".
// It suits text that other programs wrote: logs, events and configuration files.
func (m *Masker) Log(text string) string { return maskAssignments(m.Text(text), nil) }

// eachMatch calls visit for each known value in text, in the order of their starts.
func (m *Masker) eachMatch(text string, visit func(start, end int)) {
	if m == nil || len(m.forms) == 0 {
		return
	}
	for start := 0; start+shortestValue <= len(text); start++ {
		for _, length := range m.lengths[text[start:start+shortestValue]] {
			end := start + length
			if end > len(text) || length < shortestFragment && (isWordByte(text, start-1) || isWordByte(text, end)) {
				continue
			}
			if _, known := m.forms[text[start:end]]; known {
				visit(start, end)
			}
		}
	}
}

// maskKnown merges overlapping matches, so that no tail of a second value is left.
func (m *Masker) maskKnown(text string) string {
	var out strings.Builder
	done := 0
	m.eachMatch(text, func(start, end int) {
		if start >= done {
			out.WriteString(text[done:start])
			out.WriteString(Mask)
		}
		done = max(done, end)
	})
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func isWordByte(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
