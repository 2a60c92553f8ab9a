package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Patch returns a change of a file as a unified diff that `git apply` takes. The context stops short of lines that
// may hold a secret. Where such a line is needed it is masked, and exact is false.
func Patch(file, before, after string, created bool) (patch string, exact bool) {
	const context = 3
	was, is := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	public := publicLines(path.Base(file), string(yamlfile.ToUTF8([]byte(before))))
	isPrivate := func(line int) bool { return line >= len(public) || public[line].Hidden || looksSecret(was[line]) }
	var out strings.Builder
	fmt.Fprintf(&out, "diff --git a/%[1]s b/%[1]s\n", Printable(file))
	if created {
		fmt.Fprintf(&out, "new file mode 100644\n--- /dev/null\n+++ b/%s\n", Printable(file))
	} else {
		fmt.Fprintf(&out, "--- a/%[1]s\n+++ b/%[1]s\n", Printable(file))
	}
	exact = true
	write := func(mark string, lines []string) {
		for _, line := range lines {
			if !created && mayShowSecret(line) {
				line, exact = line[:len(line)-len(strings.TrimLeft(line, " "))]+redact.Mask+"\n", false
			}
			if out.WriteString(mark + line); !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	for _, hunk := range hunks(difflib.NewMatcherWithJunk(was, is, len(was) > largeFile, nil).GetOpCodes(), context, isPrivate) {
		first, last := hunk[0], hunk[len(hunk)-1]
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(first.I1, last.I2), lineRange(first.J1, last.J2))
		for _, step := range hunk {
			if step.Tag == 'e' {
				write(" ", was[step.I1:step.I2])
			} else {
				write("-", was[step.I1:step.I2])
				write("+", is[step.J1:step.J2])
			}
		}
	}
	return out.String(), exact
}

// largeFile is the number of lines above which the matcher passes over common lines, to stay quick.
const largeFile = 2000

// mayShowSecret judges a line that a patch cannot do without: one that changes, or the one next to it.
func mayShowSecret(line string) bool {
	key, value, _ := strings.Cut(line, ":")
	return looksSecret(line) || strings.Contains(line, "{") && hasPrivateKey(line) ||
		strings.TrimSpace(value) != "" && hasSecretWord(key) && !strings.Contains(key, ".fluxgate/") && !strings.ContainsAny(key, "(=")
}

// hunks groups the changes with up to context lines on each side, and at least one.
func hunks(steps []difflib.OpCode, context int, isPrivate func(line int) bool) (all [][]difflib.OpCode) {
	var hunk []difflib.OpCode
	for i, step := range steps {
		if step.Tag != 'e' {
			hunk = append(hunk, step)
			continue
		}
		length, trailing, leading := step.I2-step.I1, 0, 0
		for i > 0 && trailing < min(context, length) && (trailing == 0 || !isPrivate(step.I1+trailing)) {
			trailing++
		}
		for i < len(steps)-1 && leading < min(context, length) && (!isPrivate(step.I2-1-leading) || leading == 0 && step.I2 == 1) {
			leading++
		}
		if i > 0 && i < len(steps)-1 && trailing+leading >= length {
			hunk = append(hunk, step)
			continue
		}
		if i > 0 {
			all = append(all, append(hunk, difflib.OpCode{Tag: 'e', I1: step.I1, I2: step.I1 + trailing, J1: step.J1, J2: step.J1 + trailing}))
		}
		if hunk = nil; i < len(steps)-1 {
			hunk = []difflib.OpCode{{Tag: 'e', I1: step.I2 - leading, I2: step.I2, J1: step.J2 - leading, J2: step.J2}}
		}
	}
	if len(hunk) > 0 {
		all = append(all, hunk)
	}
	return all
}

func lineRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}
