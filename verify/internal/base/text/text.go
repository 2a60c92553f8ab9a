// Package text counts, lists and matches words, the same way for every message.
package text

import (
	"fmt"
	"strings"
	"time"
)

// Count is "1 release" or "2 releases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// FirstFew lists the first names and counts the rest.
func FirstFew(names []string, shown int) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Abridged is FirstFew, but never hides just one name, which is as short as its count.
func Abridged(names []string, shown int) string {
	if len(names) == shown+1 {
		shown++
	}
	return FirstFew(names, shown)
}

// Duration prints 10m and 1h30m rather than 10m0s and 1h30m0s.
func Duration(duration time.Duration) string {
	printed := duration.String()
	if strings.HasSuffix(printed, "m0s") {
		printed = strings.TrimSuffix(printed, "0s")
	}
	if strings.HasSuffix(printed, "h0m") {
		printed = strings.TrimSuffix(printed, "0m")
	}
	return printed
}

// Glob reports whether text fits a pattern in which * stands for any text.
func Glob(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, text, found = strings.Cut(text, part)
		ok = ok && found
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}
