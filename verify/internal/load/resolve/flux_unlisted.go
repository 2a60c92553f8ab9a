package resolve

import (
	"bytes"
	"cmp"
	"path"
	"regexp"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var versionHeader = regexp.MustCompile(`(?m)^# Flux Version: *(v\S+)`)

// fromBootstrapDir reads the directory that flux bootstrap writes, where the entry leaves it out or it holds no controller yet.
func (c *run) fromBootstrapDir() (flux fleet.Flux) {
	view, dir := source.NewView(source.Tree{Root: c.Root}), path.Join(c.entry.Path, fleet.DefaultFluxNamespace)
	defer func() { c.reads.Include(view.Reads) }()
	if c.cluster.Standalone || !view.Exists(view.Join(dir)) {
		return flux
	}
	describe := func(request build.Request) fleet.Flux {
		built := c.build(request)
		c.reads.Include(built.Reads)
		return describedBy(unstructuredOf(built.objects))
	}
	request, file := build.Request{Tree: view.Tree, Path: dir}, view.Join(path.Join(dir, "gotk-components.yaml"))
	flux = describe(request)
	content, err := view.Read(file)
	if header := versionHeader.FindSubmatch(yamlfile.ToUTF8(content)); header != nil {
		stated, _ := fleet.ParseFluxRelease(string(header[1]))
		flux.Release = cmp.Or(flux.Release, stated)
	}
	if err != nil || len(flux.Controllers) > 0 {
		return flux
	}
	// The file is a placeholder. The patches beside it will land on the controllers that bootstrap puts there.
	var outlines [][]byte
	for _, component := range fleet.Components {
		outlines = append(outlines, outlineOf(component, fleet.DefaultFluxNamespace, nil))
	}
	request.Files = map[string][]byte{file: bytes.Join(outlines, []byte("\n---\n"))}
	flux.Controllers = describe(request).Controllers
	return flux
}
