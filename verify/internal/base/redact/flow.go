package redact

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Flow tells where secrets went in one object. A password such as "postgres" cannot be told from other text by its
// letters, so the object is made a second time from scrambled secrets: what differs in that twin came from them.
// A nil Flow is that of an object which no secret reached.
type Flow struct {
	// Values are the secrets that went into the object's making.
	Values []string
	twin   func() map[string]any
	masker func() *Masker
}

// NewFlow returns nil if there are no values. twin is called at most once, when needed. Where it gives nothing,
// or lacks a field, the values are masked by their letters.
func NewFlow(values []string, twin func() map[string]any) *Flow {
	if len(values) == 0 {
		return nil
	}
	return (&Flow{Values: values, masker: sync.OnceValue(func() *Masker { return NewMasker(values) })}).WithTwin(twin)
}

// WithTwin returns the flow of the same secrets into another object.
func (f *Flow) WithTwin(twin func() map[string]any) *Flow {
	if f == nil {
		return nil
	}
	if twin == nil {
		twin = func() map[string]any { return nil }
	}
	return &Flow{Values: f.Values, masker: f.masker, twin: sync.OnceValue(twin)}
}

// Hide returns the object with all that came from the secrets masked. It does not change the object.
func (f *Flow) Hide(object map[string]any) map[string]any {
	if f == nil {
		return object
	}
	hidden := f.hide(object, f.twin(), func(string) {}).(map[string]any)
	hidden["apiVersion"], hidden["kind"] = object["apiVersion"], object["kind"]
	return hidden
}

// Reached returns the values that stand in the object, or in the part of it that within picks.
func (f *Flow) Reached(object map[string]any, within func(map[string]any) any) (values []string) {
	if f == nil {
		return nil
	}
	var touched strings.Builder
	f.hide(within(object), within(f.twin()), func(text string) { touched.WriteString(text + "\n") })
	for _, value := range f.Values {
		if strings.Contains(touched.String(), strings.TrimSpace(value)) {
			values = append(values, value)
		}
	}
	return values
}

// Text masks, in a text about the object, the secrets that reached it.
func (f *Flow) Text(object map[string]any, text string) string {
	if f == nil || f.masker().maskKnown(text) == text {
		return text
	}
	return NewMasker(f.Reached(object, func(whole map[string]any) any { return whole })).maskKnown(text)
}

// Message masks an error that may quote the secrets, or pieces of them. twin is the error that their scrambled forms gave, if any.
func (f *Flow) Message(text, twin string) string {
	if f == nil {
		return text
	}
	if len(twin) == len(text) {
		return f.difference(text, twin)
	}
	var pieces []string
	for _, value := range f.Values {
		for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if !plainName().MatchString(word) {
				pieces = append(pieces, word)
			}
		}
	}
	return NewMasker(pieces).maskKnown(f.masker().maskKnown(text))
}

func (f *Flow) hide(value, twin any, touched func(string)) any {
	switch typed := value.(type) {
	case map[string]any:
		other, _ := twin.(map[string]any)
		hidden := make(map[string]any, len(typed))
		for key, field := range typed {
			name := key
			if _, same := other[key]; !same {
				name = f.hide(key, nil, touched).(string)
			}
			hidden[name] = f.hide(field, other[key], touched)
		}
		return hidden
	case []any:
		other, _ := twin.([]any)
		hidden := make([]any, len(typed))
		for i, item := range typed {
			var counterpart any
			if len(other) == len(typed) {
				counterpart = other[i]
			}
			hidden[i] = f.hide(item, counterpart, touched)
		}
		return hidden
	case nil, bool:
		return value
	}
	text, hidden := scalarText(value), ""
	if twin == nil {
		hidden = f.masker().maskKnown(text)
	} else {
		hidden = f.difference(text, scalarText(twin))
	}
	if hidden == text {
		return value
	}
	touched(text)
	return hidden
}

// difference masks the known values that differ in the twin, and each other word that does.
func (f *Flow) difference(text, twin string) string {
	if text == twin {
		return text
	}
	differs, covered := differingBytes(text, twin), make([]bool, len(text))
	cover := func(start, end int) {
		for i := start; i < end; i++ {
			covered[i] = true
		}
	}
	f.masker().eachMatch(text, func(start, end int) {
		for i := start; i < end; i++ {
			if differs[i] {
				cover(start, end)
				return
			}
		}
	})
	inWord := func(i int) bool {
		return isWordByte(text, i) || i >= 0 && i < len(text) && (text[i] >= utf8.RuneSelf || text[i] == '+' || text[i] == '/')
	}
	for i := range text {
		if differs[i] && !covered[i] {
			start, end := i, i+1
			for inWord(start - 1) {
				start--
			}
			for inWord(end) {
				end++
			}
			cover(start, end)
		}
	}
	var out strings.Builder
	for i := range len(text) {
		if !covered[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !covered[i-1] {
			out.WriteString(Mask)
		}
	}
	return out.String()
}

// differingBytes compares in place, since scrambling keeps lengths. Failing that it compares each line's start and end.
func differingBytes(text, twin string) []bool {
	lines, twinLines := strings.SplitAfter(text, "\n"), strings.SplitAfter(twin, "\n")
	if len(lines) != len(twinLines) {
		lines, twinLines = []string{text}, []string{twin}
	}
	differs := make([]bool, 0, len(text))
	for n, line := range lines {
		other, start, end := twinLines[n], 0, len(line)
		for start < min(len(line), len(other)) && line[start] == other[start] {
			start++
		}
		for shift := len(other) - len(line); end > start && end+shift > start && line[end-1] == other[end+shift-1]; {
			end--
		}
		for i := range len(line) {
			differs = append(differs, start <= i && i < end && (len(line) != len(other) || line[i] != other[i]))
		}
	}
	return differs
}

// Scramble returns a text of the same length and shape in which every letter and digit is another.
func Scramble(text string) string {
	if holdsNothing(text) {
		return text
	}
	scrambled := []byte(text)
	for i, c := range scrambled {
		switch {
		case c == 'z', c == 'Z':
			scrambled[i] = c - 25
		case c == '9':
			scrambled[i] = '1'
		case isWordByte(text, i):
			scrambled[i] = c + 1
		case c >= utf8.RuneSelf && !utf8.RuneStart(c):
			scrambled[i] = c ^ 1
		}
	}
	return string(scrambled)
}

// ScrambleIn scrambles the known values within a text.
func (m *Masker) ScrambleIn(text string) string {
	scrambled := []byte(text)
	m.eachMatch(text, func(start, end int) { copy(scrambled[start:end], Scramble(text[start:end])) })
	return string(scrambled)
}

// IsCommon reports whether text that has nothing to do with a secret may well equal it: a word, a host name, a small number.
func IsCommon(value string) bool {
	const longPhrase = 24
	value = strings.TrimSpace(value)
	return looksPlain(value) && (len(value) < longPhrase || strings.ContainsAny(value, "./"))
}

// IsCredential reports whether a key's name says that the value is a secret.
func IsCredential(key, value string) bool {
	class := classify(key)
	return !holdsNothing(value) && (class == credential || class == suspect && !looksPlain(value))
}

// Credentials returns the secrets among free-form settings, such as a release's values.
func Credentials(settings any) (values []string) {
	w := walker{found: func(value string) { values = append(values, value) }}
	w.value(settings, place{freeForm: true})
	return values
}
