// Package yamledit changes YAML by splicing its text, so that comments, anchors, quoting, order, indentation
// and line ends stay. Every result is parsed again and compared with what the changes should give.
package yamledit

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Op is what a change does.
type Op string

// The operations. Set and Append create what is missing on the way, and Remove takes the parents that it leaves empty.
const (
	Set    Op = "set"
	Append Op = "append"
	Remove Op = "remove"
	Rename Op = "rename"
)

// Change is one change of a file. One that holds already does nothing.
type Change struct {
	Op Op
	// Address is the index of a document, then keys and list indexes. After a literal block that holds YAML,
	// such as a patch, it goes on with the index of a document in that block.
	Address []string
	// Value is JSON: the value to set, the item to append, or the key's new name.
	Value string
}

// Splice replaces the bytes from Start up to End.
type Splice struct {
	Start, End int
	Text       string
}

// Why a change is refused. Each completes "it is left because".
var (
	ErrEncoding = errors.New("the file is not UTF-8")
	ErrVariable = errors.New("a variable sets the value")
	ErrLayout   = errors.New("an anchor, or the way the YAML is written, does not let that field change alone")
)

const byteOrderMark = "\uFEFF"

// File is a text, divided into its documents so that a change costs only as much as its own.
type File struct {
	text string
	// lines and documents hold the offsets at which each starts.
	lines, documents []int
}

// Open divides a text.
func Open(text string) (*File, error) {
	if yamlfile.IsUTF16([]byte(text)) || !utf8.ValidString(text) {
		return nil, ErrEncoding
	}
	start := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	if fault := yamlfile.CheckLimits([]byte(text[start:])); fault != nil {
		return nil, fault
	}
	roots, fault := yamlfile.Parse([]byte(text))
	if fault != nil {
		return nil, fault
	}
	f := &File{text: text, lines: lineStarts(text, start)}
	for _, root := range roots {
		if root.Line > len(f.lines) {
			return nil, ErrLayout
		}
		f.documents = append(f.documents, f.lines[root.Line-1])
	}
	f.documents = append(f.documents, len(text))
	return f, nil
}

func lineStarts(text string, first int) []int {
	starts := []int{first}
	for i := first; i < len(text); i++ {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// Position returns the line of an offset, and its column in characters. Both start at 1.
func (f *File) Position(offset int) (line, column int) {
	line = sort.SearchInts(f.lines, offset+1)
	return line, 1 + utf8.RuneCountInString(f.text[f.lines[line-1]:offset])
}

// Splices returns what makes the changes, in order and without overlap. Each address refers to the file as it is now.
func (f *File) Splices(changes []Change) ([]Splice, error) {
	byDocument := map[int][]Change{}
	for _, change := range changes {
		index, err := strconv.Atoi(change.Address[0])
		if err != nil || index < 0 || index >= len(f.documents)-1 || len(change.Address) < 2 {
			return nil, ErrLayout
		}
		change.Address = slices.Concat([]string{"0"}, change.Address[1:])
		byDocument[index] = append(byDocument[index], change)
	}
	var all []Splice
	for _, index := range slices.Sorted(maps.Keys(byDocument)) {
		start := f.documents[index]
		splices, err := changeDocument(f.text[start:f.documents[index+1]], f.lineEnd(), inSafeOrder(byDocument[index]))
		if err != nil {
			return nil, err
		}
		for _, splice := range splices {
			all = append(all, Splice{start + splice.Start, start + splice.End, splice.Text})
		}
	}
	return all, nil
}

// Changed returns the text with the changes made.
func (f *File) Changed(changes []Change) (string, error) {
	splices, err := f.Splices(changes)
	return spliced(f.text, splices), err
}

func (f *File) lineEnd() string {
	if len(f.lines) > 1 && strings.HasSuffix(f.text[:f.lines[1]], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// inSafeOrder puts last what spoils addresses, and removes each thing once and a list's items from its end.
func inSafeOrder(changes []Change) []Change {
	rank := map[Op]int{Rename: 1, Remove: 2}
	slices.SortStableFunc(changes, func(a, b Change) int {
		if a.Op != Remove || b.Op != Remove {
			return rank[a.Op] - rank[b.Op]
		}
		return slices.CompareFunc(b.Address, a.Address, func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) })
	})
	return slices.CompactFunc(changes, func(a, b Change) bool {
		return a.Op == b.Op && a.Value == b.Value && slices.Equal(a.Address, b.Address)
	})
}

func changeDocument(original, lineEnd string, changes []Change) ([]Splice, error) {
	text := original
	var changed regions
	for _, change := range changes {
		splices, err := plan(text, change)
		if err != nil {
			return nil, err
		}
		for _, splice := range slices.Backward(splices) {
			splice.Text = strings.ReplaceAll(splice.Text, "\n", lineEnd)
			if splice.Start > splice.End || splice.End > len(text) {
				return nil, ErrLayout
			}
			if text[splice.Start:splice.End] != splice.Text {
				text, changed = spliced(text, []Splice{splice}), changed.with(splice)
			}
		}
	}
	if !hasMeaning(text, original, changes) {
		return nil, ErrLayout
	}
	splices := make([]Splice, len(changed))
	for i, r := range changed {
		splices[i] = Splice{r.wasStart, r.wasEnd, text[r.start:r.end]}
	}
	return splices, nil
}

func spliced(text string, splices []Splice) string {
	var out strings.Builder
	done := 0
	for _, splice := range splices {
		out.WriteString(text[done:splice.Start] + splice.Text)
		done = splice.End
	}
	return out.String() + text[done:]
}

// region is a stretch of the changed text, and the stretch of the original that it stands for.
type region struct{ start, end, wasStart, wasEnd int }

type regions []region

// with joins a splice of the changed text with the regions that it touches.
func (all regions) with(splice Splice) regions {
	var before, after regions
	joined, growth := region{start: splice.Start, end: splice.End}, len(splice.Text)-(splice.End-splice.Start)
	shiftAtStart, shiftAtEnd := 0, 0
	for _, r := range all {
		switch {
		case r.end < splice.Start:
			before, shiftAtStart, shiftAtEnd = append(before, r), r.end-r.wasEnd, r.end-r.wasEnd
		case r.start > splice.End:
			after = append(after, region{r.start + growth, r.end + growth, r.wasStart, r.wasEnd})
		default:
			joined.start, joined.end, shiftAtEnd = min(joined.start, r.start), max(joined.end, r.end), r.end-r.wasEnd
		}
	}
	joined.wasStart, joined.wasEnd = joined.start-shiftAtStart, joined.end-shiftAtEnd
	joined.end += growth
	return slices.Concat(before, regions{joined}, after)
}
