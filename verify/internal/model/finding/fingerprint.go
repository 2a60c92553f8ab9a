package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Subject is the finding's object, or its file where it has none.
func (f Finding) Subject() (object, file string) {
	if f.Object != "" {
		return f.Object, ""
	}
	return "", f.File
}

// Identify gives the finding its fingerprint, unless it has one. Mask secrets first: a digest of a short one can be guessed.
// Stored baselines hold the result, so what goes into it must never change.
func (f *Finding) Identify() {
	if f.Fingerprint == "" {
		object, file := f.Subject()
		sum := sha256.Sum256([]byte(strings.Join([]string{f.Rule, object, file, f.About}, "\x00")))
		f.Fingerprint, f.About = hex.EncodeToString(sum[:12]), ""
	}
}

// Concerning returns the finding with more to tell it from others of its rule on its object.
func (f Finding) Concerning(what ...string) Finding {
	f.About = strings.Join(append([]string{f.About}, what...), " ")
	return f
}
