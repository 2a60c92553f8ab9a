package build

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	kustypes "sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// fileSystem shows kustomize the artifact, with the generated root file in place and remote bases taken out.
type fileSystem struct {
	// The embedded one is empty: what kustomize writes, or reads in another way, never reaches the disk.
	filesys.FileSystem
	view        *source.View
	remotes     map[string]Remote
	standIns    map[string][]byte
	rootFile    string
	rootContent []byte
	crds        *setAside

	customSchema bool
	objects      int
	result       Result
}

// disk spares the builds of a worker from reading a shared base again.
var disk worker.Shared[source.Disk]

func newFileSystem(request Request) *fileSystem {
	view := source.NewView(request.Tree)
	view.Disk = disk.Get()
	for _, remote := range request.Remotes {
		view.Mounts = append(view.Mounts, remote.Root)
	}
	return &fileSystem{FileSystem: filesys.MakeFsInMemory(), view: view, remotes: request.Remotes, standIns: request.Files}
}

func (f *fileSystem) Exists(path string) bool {
	_, _, err := f.view.Stat(path)
	return err == nil
}

func (f *fileSystem) IsDir(path string) bool {
	_, info, err := f.view.Stat(path)
	return err == nil && info.IsDir()
}

func (f *fileSystem) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if path == filepath.Dir(f.rootFile) {
		return filesys.ConfirmedDir(path), "", nil
	}
	real, info, err := f.view.Stat(path)
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", path, err)
	}
	f.noteLink(path, real)
	if info.IsDir() {
		return filesys.ConfirmedDir(real), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(real)), filepath.Base(real), nil
}

func (f *fileSystem) noteLink(path, real string) {
	if path = filepath.Clean(path); path != real {
		f.result.Links = appendNew(f.result.Links, path)
	}
}

func (f *fileSystem) ReadFile(path string) ([]byte, error) {
	if path == f.rootFile {
		return f.withLocalBases(path, f.rootContent), nil
	}
	if content, standsIn := f.standIns[path]; standsIn {
		return content, nil
	}
	content, err := f.read(path)
	if fault, ok := errors.AsType[*yamlfile.Error](err); ok && f.result.Refusal == nil {
		f.result.Refusal = &Refusal{Path: path, Line: fault.Line, Cause: fault.Cause, OverLimit: fault.OverLimit}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if f.rootFile != "" && slices.Contains(source.KustomizationFileNames, filepath.Base(path)) {
		return f.withLocalBases(path, content), nil
	}
	return content, nil
}

func (f *fileSystem) read(path string) ([]byte, error) {
	real, _, err := f.view.Stat(path)
	if err != nil {
		return nil, err
	}
	content, err := f.view.Read(path)
	if err != nil {
		return nil, err
	}
	f.noteLink(path, real)
	if !source.IsYAML(path) && !strings.HasSuffix(path, ".json") {
		return content, nil
	}
	if yamlfile.IsUTF16(content) {
		f.result.UTF16 = appendNew(f.result.UTF16, path)
	}
	if bytes.Contains(content, []byte("\r---")) {
		f.result.BareCR = appendNew(f.result.BareCR, path)
	}
	// kustomize takes quadratic time in objects, so a huge build is refused before it starts.
	if !slices.Contains(source.KustomizationFileNames, filepath.Base(path)) {
		f.objects += bytes.Count(content, []byte("\nkind:"))
	}
	if f.objects > MaxObjects {
		return nil, &yamlfile.Error{Line: 1, Cause: errTooManyObjects.Error(), OverLimit: true}
	}
	worker.ReportObjects(f.objects)
	if fault := yamlfile.CheckLimits(content); fault != nil {
		return nil, fault
	}
	return f.crds.lighten(content), nil
}

var mayNeedRewriting = regexp.MustCompile(`(?i)://|github\.com|git::|gh:|@|openapi|\x00`)

// withLocalBases points a kustomization's remote bases and ConfigMap files at their pulled copies, and drops the others.
func (f *fileSystem) withLocalBases(path string, content []byte) []byte {
	var parsed kustypes.Kustomization
	if !mayNeedRewriting.Match(content) || parsed.Unmarshal(content) != nil {
		return content
	}
	f.customSchema = f.customSchema || len(parsed.OpenAPI) > 0
	parsed.FixKustomization()
	changed := false
	localise := func(reference string) (string, bool) {
		if !source.IsRemote(reference) {
			return reference, true
		}
		changed = true
		if remote, ok := f.remotes[reference]; ok {
			return source.Tree{Root: filepath.Dir(path)}.Rel(remote.Path), true
		}
		f.result.Remotes = appendNew(f.result.Remotes, reference)
		return "", false
	}
	lists := []*[]string{&parsed.Resources, &parsed.Components, &parsed.Transformers, &parsed.Generators, &parsed.Validators, &parsed.Crds, &parsed.Configurations}
	for _, list := range lists {
		var local []string
		for _, reference := range *list {
			if reference, ok := localise(reference); ok {
				local = append(local, reference)
			}
		}
		*list = local
	}
	for i := range parsed.ConfigMapGenerator {
		var local []string
		for _, file := range parsed.ConfigMapGenerator[i].FileSources {
			key, reference, named := strings.Cut(file, "=")
			if !named {
				key, reference = filepath.Base(file), file
			}
			if reference, ok := localise(reference); ok {
				local = append(local, key+"="+reference)
			}
		}
		parsed.ConfigMapGenerator[i].FileSources = local
	}
	if !changed {
		return content
	}
	if parsed.CheckEmpty() != nil {
		// kustomize refuses a file with no field set.
		parsed.GeneratorOptions = &kustypes.GeneratorOptions{}
	}
	rewritten, err := yaml.Marshal(parsed)
	if err != nil {
		return content
	}
	return rewritten
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
