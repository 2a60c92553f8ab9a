package lock

import (
	"io/fs"
	"regexp"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestTheIndexOfCRDsNamesAFileOfAReleaseForEachKind(t *testing.T) {
	release, groups := regexp.MustCompile(`^https://github\.com/[\w-]+/[\w-]+ v?\d+\.\d+\.\d+ [\w./-]+\.yaml$`), map[string]bool{}
	for name, entry := range crdIndex() {
		kind := schema.ParseGroupKind(name)
		groups[kind.Group] = true
		if found, _ := OfCRD(kind); found != entry || !fs.ValidPath(entry.File) || !release.MatchString(entry.URL+" "+entry.Version+" "+entry.File) {
			t.Errorf("%s: %+v", name, entry)
		}
	}
	if len(groups) < 25 {
		t.Errorf("only %d groups", len(groups))
	}
}
