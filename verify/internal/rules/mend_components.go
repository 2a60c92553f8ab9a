package rules

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// componentGroups are the directories of components that a label asks for.
var componentGroups = []string{"gates/", "exemptions/", "needs/"}

// splitComponent parts a component's directory into that of the copies and its name, such as gates/cnpg/cluster.
func splitComponent(dir string) (copies, name string) {
	for _, group := range componentGroups {
		if i := strings.LastIndex("/"+dir, "/"+group); i >= 0 {
			return path.Clean(dir[:i]), dir[i:]
		}
	}
	return "", dir
}

// habits is how a repo gives its releases their gates.
type habits struct {
	// copies is the directory that holds the components, or would.
	copies string
	// inline means that it writes gates out, and has no label.
	inline bool
}

func habitsOf(pass *Pass) habits {
	found, labelled := habits{copies: "components"}, false
	for _, entry := range slices.Backward(oncePerPass(pass, localEntries)) {
		if copies, _ := splitComponent(entry.Dir); copies != "" && entry.Label != "" {
			found.copies, labelled = copies, true
		}
	}
	for _, applier := range pass.Appliers {
		found.inline = found.inline || len(applier.Gates()) > 0
		if applier.Object == nil {
			continue
		}
		for key := range applier.Object.GetLabels() {
			labelled = labelled || asksForComponent(key)
		}
	}
	found.inline = found.inline && !labelled
	return found
}

func componentOf(pass *Pass, entry *catalogue.Entry) finding.Component {
	_, name := splitComponent(entry.Dir)
	if entry.Local {
		return finding.Component{Name: name, Dir: entry.Dir}
	}
	return builtinComponent(pass, name)
}

func builtinComponent(pass *Pass, name string) finding.Component {
	return finding.Component{Name: name, Dir: path.Join(oncePerPass(pass, habitsOf).copies, name)}
}

// grant is what it takes for a component to reach an object.
type grant struct {
	finding.Mend
	// where completes "list", with the path to write and the file. It is empty if the component is listed, or cannot be.
	where string
}

// grantOf lists a component where the repo lists its others, or else beside the object.
func grantOf(object *fleet.Object, component finding.Component) grant {
	var chosen *fleet.Listing
	for _, listing := range object.Listings() {
		// A bundle stands for every component below it.
		if slices.ContainsFunc(listing.Components, func(dir string) bool {
			copies, _ := splitComponent(dir + "/")
			return dir == component.Dir || copies != "" && strings.HasPrefix(component.Dir, dir+"/")
		}) {
			return grant{}
		}
		hasOthers := slices.ContainsFunc(listing.Components, func(dir string) bool {
			copies, _ := splitComponent(dir + "/")
			return copies != ""
		})
		if hasOthers || chosen == nil && !listing.InSpec {
			chosen = &listing
		}
	}
	if chosen == nil {
		return grant{Mend: finding.Mend{Obstacle: "no kustomization.yaml builds it, so no component can be listed"}}
	}
	relative, _ := filepath.Rel(chosen.Dir, component.Dir)
	relative = filepath.ToSlash(relative)
	mend := chosen.Add(relative)
	mend.Components = []finding.Component{component}
	return grant{mend, fmt.Sprintf("`%s` under `components:` in %s", relative, chosen.File)}
}

// labelMend asks for a component and grants it, unless a patch would replace the list that it adds to.
func labelMend(applier *fleet.Applier, label, list string, component finding.Component) finding.Mend {
	object := applier.Object
	if layers := object.Layers("spec", list); len(layers) == 0 || slices.ContainsFunc(layers[1:], func(layer fleet.Layer) bool { return layer.Depth == 2 }) {
		return finding.Mend{Obstacle: "a component cannot add to its " + list}
	}
	at := []any{"metadata", "labels", label}
	return finding.Together(object.Alone(object.Set(catalogue.LabelValue, at...), at...), grantOf(object, component).Mend)
}

// componentAdvice says how the applier gets the catalogue's gate or exemption for a kind.
func componentAdvice(pass *Pass, applier *fleet.Applier, entry *catalogue.Entry) string {
	component := componentOf(pass, entry)
	paste := fmt.Sprintf("Add the entry that `fluxgate explain %s` prints to healthCheckExprs", component.Name)
	if _, name := splitComponent(entry.Dir); entry.Local && (entry.Label == "" || name == entry.Dir) {
		paste = fmt.Sprintf("Add the entry in %s to healthCheckExprs", entry.File(catalogue.GateFile))
	}
	label := fmt.Sprintf("Label %s `%s: enabled`.", applier.Name(), entry.Label)
	switch {
	case applier.Parent != nil && applier.Parent.Release != nil:
		return fmt.Sprintf("%s in the template of %s: components cannot reach what a chart renders.", paste, applier.ID())
	case applier.Object == nil || entry.Label == "":
		return paste + " of " + applier.ID() + "."
	}
	switch granted := grantOf(applier.Object, component); {
	case entry.Contract.Family != nil:
		steps := []string{fmt.Sprintf("Run `fluxgate add %s`, which writes an entry for each API group that the repo uses.", component.Name)}
		if !carriesLabel(applier, entry.Label) {
			steps = append(steps, label)
		}
		if granted.where != "" {
			steps = append(steps, "List "+granted.where+".")
		}
		return strings.Join(steps, " ")
	case granted.Obstacle != "" || oncePerPass(pass, habitsOf).inline:
		return fmt.Sprintf("%s. Or label %s `%s: enabled`, and list %s in a kustomization.yaml that builds it.", paste, applier.Name(), entry.Label, component.Dir)
	case granted.where == "":
		return label
	case entry.Local:
		return fmt.Sprintf("%s List %s.", label, granted.where)
	default:
		return fmt.Sprintf("%s Run `fluxgate add %s`. List %s.", label, component.Name, granted.where)
	}
}
