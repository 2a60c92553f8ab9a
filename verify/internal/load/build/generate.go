package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"
	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kustypes "sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// Spec is the part of a Flux Kustomization that shapes its build.
type Spec struct {
	TargetNamespace         string                            `json:"targetNamespace,omitempty"`
	NamePrefix              string                            `json:"namePrefix,omitempty"`
	NameSuffix              string                            `json:"nameSuffix,omitempty"`
	Patches                 []kustomize.Patch                 `json:"patches,omitempty"`
	Images                  []kustomize.Image                 `json:"images,omitempty"`
	Components              []string                          `json:"components,omitempty"`
	IgnoreMissingComponents bool                              `json:"ignoreMissingComponents,omitempty"`
	BuildMetadata           []kustomizev1.BuildMetadataOption `json:"buildMetadata,omitempty"`
}

// SpecOf picks the fields that matter, so that Kustomizations which differ elsewhere share a build.
func SpecOf(spec *kustomizev1.KustomizationSpec) Spec {
	return Spec{
		TargetNamespace: spec.TargetNamespace, NamePrefix: spec.NamePrefix, NameSuffix: spec.NameSuffix,
		Patches: spec.Patches, Images: spec.Images, BuildMetadata: spec.BuildMetadata,
		Components: spec.Components, IgnoreMissingComponents: spec.IgnoreMissingComponents,
	}
}

// wrapperDir exists only in the file system that kustomize sees.
const wrapperDir = ".fluxgate-wrapper"

// generate puts the kustomization file that Flux would write into files, and returns its directory.
func generate(files *fileSystem, request Request) (string, error) {
	view := files.view
	dir, info, err := view.Stat(view.Join(request.Path))
	if err != nil {
		return "", fmt.Errorf("%s: %w", request.Path, err)
	}
	files.noteLink(view.Join(request.Path), dir)
	if request.Wrap != "" {
		wrapper := filepath.Join(view.Root, wrapperDir)
		files.rootFile = filepath.Join(wrapper, source.KustomizationFileNames[0])
		files.rootContent, err = json.Marshal(map[Wrapping][]string{request.Wrap: {"../" + view.Rel(dir)}})
		return wrapper, err
	}
	if !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory", request.Path)
	}

	var content []byte
	file := view.KustomizationIn(dir)
	if file != "" {
		content, err = files.ReadFile(file)
	} else {
		file = filepath.Join(dir, source.KustomizationFileNames[0])
		content, err = listManifests(view, dir)
	}
	if err != nil {
		return "", err
	}
	files.rootFile = file
	files.rootContent, err = applySpec(content, withoutMissingComponents(view, dir, request.Spec))
	if err == nil && request.ReplacesImages {
		files.rootContent, err = replaceImages(files.rootContent, request.Spec.Images)
	}
	return dir, err
}

func replaceImages(content []byte, images []kustomize.Image) ([]byte, error) {
	var file kustypes.Kustomization
	if err := yaml.Unmarshal(content, &file); err != nil {
		return nil, err
	}
	for _, image := range images {
		if i := slices.IndexFunc(file.Images, func(own kustypes.Image) bool { return own.Name == image.Name }); i >= 0 {
			file.Images[i] = kustypes.Image{Name: image.Name, NewName: image.NewName, NewTag: image.NewTag, Digest: image.Digest}
		}
	}
	return yaml.Marshal(file)
}

// listManifests stands in for Flux's scan, which cannot be told what the source's ignore rules left out.
func listManifests(view *source.View, dir string) ([]byte, error) {
	var listing struct {
		Resources []string `json:"resources,omitempty"`
		Namespace string   `json:"namespace,omitempty"`
	}
	for _, path := range view.Manifests(dir) {
		listing.Resources = append(listing.Resources, "./"+source.Tree{Root: dir}.Rel(path))
	}
	if len(listing.Resources) == 0 {
		listing.Namespace = "_placeholder"
	}
	return json.Marshal(listing)
}

func withoutMissingComponents(view *source.View, dir string, spec Spec) Spec {
	if spec.IgnoreMissingComponents {
		spec.IgnoreMissingComponents = false
		spec.Components = slices.DeleteFunc(slices.Clone(spec.Components), func(component string) bool {
			return !view.Exists(filepath.Join(dir, component)) && fluxkustomize.IsLocalRelativePath(component)
		})
	}
	return spec
}

// applySpec has Flux's generator merge the spec into a kustomization file. It reads only from disk, hence the scratch copy.
func applySpec(content []byte, spec Spec) ([]byte, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&spec)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "fluxgate-")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", machine.NoScratch, err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := os.WriteFile(filepath.Join(scratch, source.KustomizationFileNames[0]), content, 0o600); err != nil {
		return nil, fmt.Errorf("%s: %w", machine.NoScratch, err)
	}
	generator := fluxkustomize.NewGenerator("", unstructured.Unstructured{Object: map[string]any{"spec": fields}})
	merged, _, _, err := generator.GenerateManifest(scratch)
	return merged, err
}
