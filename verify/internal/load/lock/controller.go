package lock

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

// The files of a pulled controller. Its entry's digest is the image's, which is the same on every
// machine, so the digest of the program that was taken from it is kept beside that.
const (
	ProgramFile       = "program"
	ProgramDigestFile = "digest"
)

// FluxRegistry is where Flux publishes its images.
const FluxRegistry = "ghcr.io/fluxcd"

// OfController is the address of a controller's image: that tag, or else the newest in the range.
func OfController(registry, name, tag, versions string) Address {
	address := Address{Kind: Controller, URL: "oci://" + strings.TrimSuffix(strings.TrimPrefix(registry, "oci://"), "/") + "/" + name, Tag: tag}
	if tag == "" {
		address.Range = versions
	}
	return address
}

func holdsProgram(dir string) bool {
	recorded, _ := os.ReadFile(filepath.Join(dir, ProgramDigestFile)) // No digest is empty.
	digest, err := Digest(filepath.Join(dir, ProgramFile))
	return err == nil && digest == string(recorded)
}

// Program returns the path of a pulled controller, whichever registry it came from, or "".
func (x *Index) Program(wanted Address) string {
	for address := range x.entries {
		if address.Kind == Controller && filepath.Base(address.URL) == filepath.Base(wanted.URL) && address.Selector() == wanted.Selector() {
			if found := x.Find(address, inputs.Set{}); found.Path != "" {
				return filepath.Join(found.Path, ProgramFile)
			}
		}
	}
	return ""
}
