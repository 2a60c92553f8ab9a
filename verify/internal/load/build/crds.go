package build

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// A CRD's versions are most of the text of many builds, and hardly any build touches them. So a worker reads them once,
// and kustomize gets a word in their place. Whatever reaches into that word fails, and whatever copies, changes or drops it
// shows in the output. The build is then run again on the files as they are.

const (
	wordPrefix = "fluxgate-versions-"
	// smallestLightened is the size of a document below which this would save nothing.
	smallestLightened = 4 << 10
	// maxRememberedVersions bounds the text that one worker keeps, in bytes.
	maxRememberedVersions = 16 << 20
)

// lightCRD is a document with word for its versions. Its zero value stands for a document that is left alone.
type lightCRD struct {
	document []byte
	word     string
	versions json.RawMessage
}

// remembered is guarded by schemaLock.
var remembered struct {
	crds map[[sha256.Size]byte]lightCRD
	size int
}

func lightCRDOf(document []byte) lightCRD {
	sum := sha256.Sum256(document)
	crd, known := remembered.crds[sum]
	if !known {
		crd = newLightCRD(document, fmt.Sprintf("%s%x", wordPrefix, sum))
		if remembered.size += len(document); remembered.crds == nil || remembered.size > maxRememberedVersions {
			remembered.crds, remembered.size = map[[sha256.Size]byte]lightCRD{}, len(document)
		}
		remembered.crds[sum] = crd
	}
	return crd
}

func newLightCRD(document []byte, word string) lightCRD {
	objects, err := provider.NewDefaultDepProvider().GetResourceFactory().SliceFromBytes(document)
	if err != nil || len(objects) != 1 || !survivesPrinting(objects[0].YNode()) {
		return lightCRD{}
	}
	node, versions := versionsOf(objects[0]), []any{}
	if node == nil || node.Kind != yaml.SequenceNode || node.Decode(&versions) != nil {
		return lightCRD{}
	}
	*node = *yaml.NewStringRNode(word).YNode()
	text, unprintable := objects[0].RNode.String()
	encoded, unencodable := json.Marshal(versions)
	if unprintable != nil || unencodable != nil {
		return lightCRD{}
	}
	return lightCRD{document: []byte(text), word: word, versions: encoded}
}

func versionsOf(object *resource.Resource) *yaml.Node {
	if object.GetKind() != fleet.KindCRD.Kind || object.GetApiVersion() != fleet.KindCRD.Group+"/v1" {
		return nil
	}
	versions, _ := object.Pipe(yaml.Lookup("spec", "versions"))
	return versions.YNode()
}

// setAside holds the versions that one build has yet to get back. A nil one takes none.
type setAside struct {
	versions map[string]json.RawMessage
	owed     map[string]int
	// spoiled means that a word has turned up in another place.
	spoiled bool
}

func newSetAside() *setAside {
	return &setAside{versions: map[string]json.RawMessage{}, owed: map[string]int{}}
}

func (s *setAside) isEmpty() bool { return s == nil || len(s.versions) == 0 }

// lighten returns a file with the versions of its CRDs taken out.
func (s *setAside) lighten(content []byte) []byte {
	mark := []byte("\nkind: " + fleet.KindCRD.Kind)
	if s == nil || !bytes.Contains(content, mark) {
		return content
	}
	var light []byte
	for part := range bytes.SplitAfterSeq(content, []byte("\n---\n")) {
		document := part
		if bytes.HasSuffix(part, []byte("\n---\n")) {
			document = bytes.TrimSuffix(part, []byte("---\n"))
		}
		if len(document) >= smallestLightened && bytes.Contains(document, mark) && !bytes.Contains(document, []byte("\n---")) {
			if crd := lightCRDOf(document); crd.word != "" {
				light, part = append(light, crd.document...), part[len(document):]
				s.versions[crd.word] = crd.versions
				s.owed[crd.word]++
			}
		}
		light = append(light, part...)
	}
	return light
}

// restore returns an object of the output with its versions back.
func (s *setAside) restore(object *resource.Resource, encoded []byte) []byte {
	if s.isEmpty() {
		return encoded
	}
	words := bytes.Count(encoded, []byte(wordPrefix))
	if node := versionsOf(object); words == 1 && node != nil && s.versions[node.Value] != nil {
		s.owed[node.Value]--
		return bytes.Replace(encoded, []byte(`"`+node.Value+`"`), s.versions[node.Value], 1)
	}
	s.spoiled = s.spoiled || words > 0
	return encoded
}

// isSettled reports whether every word came out once, and where it went in.
func (s *setAside) isSettled() bool {
	for _, count := range s.owed {
		if count != 0 {
			return false
		}
	}
	return !s.spoiled
}
