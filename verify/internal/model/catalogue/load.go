package catalogue

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/fluxgate/fluxgate"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// MaxFileSize is the largest contract, gate or fixtures file that is read.
const MaxFileSize = 1 << 20

// Builtin returns the catalogue that is built into the binary. Fixtures are read when first asked for.
func Builtin() (*Catalogue, error) { return builtinWhere(func([]byte) bool { return true }) }

var sharedBuiltin = sync.OnceValues(Builtin)

// BuiltinFor is a quicker Builtin that holds at least the entries for the kinds with these names.
func BuiltinFor(kinds []string) (*Catalogue, error) {
	return builtinWhere(func(contract []byte) bool {
		return bytes.Contains(contract, []byte("\nfamily:")) ||
			slices.ContainsFunc(kinds, func(kind string) bool { return bytes.Contains(contract, []byte("kind: "+kind)) })
	})
}

func builtinWhere(wanted func(contract []byte) bool) (*Catalogue, error) {
	entries, problems, err := readTree(fluxgate.Components, false, wanted)
	if err == nil && len(problems) > 0 {
		err = fmt.Errorf("the built-in catalogue is damaged: %s: %s", problems[0].Position, problems[0].Message)
	}
	return &Catalogue{Entries: entries}, err
}

// BuiltinNeeds returns the label keys of the built-in components under needs.
func BuiltinNeeds() (labels []string) {
	listing, _ := fs.ReadDir(fluxgate.Components, "components/needs")
	for _, item := range listing {
		if item.IsDir() {
			labels = append(labels, NeedsLabelPrefix+item.Name())
		}
	}
	return labels
}

// ReadDir returns the entries at or below dir, with a finding for each that cannot be read.
func ReadDir(dir string) ([]*Entry, []finding.Finding, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, nil, err
	} else if !info.IsDir() {
		return nil, nil, fmt.Errorf("%s is not a directory", dir)
	}
	return readTree(os.DirFS(dir), true, func([]byte) bool { return true })
}

// Load returns the built-in catalogue, with the entries under root in place of those for the same kind.
func Load(root string) (*Catalogue, []finding.Finding, error) {
	builtin, err := sharedBuiltin()
	if err != nil {
		return nil, nil, err
	}
	local, problems, err := ReadDir(root)
	if err != nil {
		return nil, nil, err
	}
	merged := &Catalogue{}
	for _, entry := range slices.Concat(local, builtin.Entries) {
		switch first := merged.exactly(entry.Contract.Resource.GroupKind()); {
		case first == nil:
			merged.Entries = append(merged.Entries, entry)
		case entry.Local:
			merged.shadowed = append(merged.shadowed, entry)
		}
	}
	return merged, problems, nil
}

func readTree(files fs.FS, local bool, wanted func(contract []byte) bool) (entries []*Entry, problems []finding.Finding, err error) {
	// Other tools keep files named contract.yaml too.
	ours := regexp.MustCompile(`(?m)(^|[{,]\s*)["']?(resource|failWebhook|deletionLosesData|timelines)["']?\s*:`)
	marks := func(file string) int {
		data, _ := readFile(files, file)
		return len(ours.FindAll(yamlfile.ToUTF8(data), 2))
	}
	err = fs.WalkDir(files, ".", func(file string, info fs.DirEntry, err error) error {
		switch {
		case err != nil && file == ".":
			return err
		case err != nil || info.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, info.Name()) && file != ".":
			return fs.SkipDir
		case info.IsDir() || info.Name() != ContractFile && info.Name() != FixturesFile:
			return nil
		}
		entry := &Entry{Dir: path.Dir(file), Local: local, files: files}
		if info.Name() == FixturesFile {
			if !entry.has(ContractFile) && entry.has(GateFile) && marks(file) > 0 {
				problems = append(problems, Unreadable(file, errors.New("the fixtures have no "+ContractFile+" beside them")))
			}
			return nil
		}
		if data, _ := readFile(files, file); !wanted(data) || local && !entry.has(GateFile) && marks(file)+marks(entry.File(FixturesFile)) < 2 {
			return nil
		}
		if err := entry.read(); err != nil {
			problems = append(problems, Unreadable(file, err))
		} else {
			entries = append(entries, entry)
		}
		return nil
	})
	return entries, problems, err
}

func (e *Entry) read() error {
	data, err := e.ReadFile(ContractFile)
	if err != nil {
		return err
	}
	if e.Contract, err = ParseContract(e.File(ContractFile), data); err != nil {
		return err
	}
	e.fixtures = sync.OnceValues(e.readFixtures)
	return e.readGate()
}

func (e *Entry) readFixtures() (*Fixtures, error) {
	data, err := e.ReadFile(FixturesFile)
	if isAbsent(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	fixtures, err := ParseFixtures(e.File(FixturesFile), data)
	if err != nil {
		return nil, err
	}
	if err := fixtures.Play(e.File(FixturesFile), &e.Contract); err != nil {
		return nil, err
	}
	return fixtures, nil
}

// Unreadable turns the error of reading an entry into a finding. File serves when the error names none.
func Unreadable(file string, err error) finding.Finding {
	found := finding.Finding{
		Rule: ruleid.GateFileInvalid, Severity: finding.Error, Message: err.Error(), Position: finding.Position{File: file, Line: 1},
		Fix: "Correct the file; docs/writing-a-gate.md describes its format.",
	}
	if located, ok := errors.AsType[*yamlfile.FileError](err); ok {
		found.Message, found.Position = located.Cause, finding.Position{File: located.File, Line: located.Line}
	}
	return found
}

func readFile(files fs.FS, name string) ([]byte, error) {
	// Opening a pipe could block for ever.
	if info, err := fs.Stat(files, name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return yamlfile.ReadAll(name, file, MaxFileSize)
}

func isAbsent(err error) bool { return errors.Is(err, fs.ErrNotExist) }
