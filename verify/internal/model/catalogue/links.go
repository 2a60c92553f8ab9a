package catalogue

import (
	"fmt"
	"slices"
)

// Links say what objects of a kind refer to, and what is made for them at run time.
//
// Paths are dotted, and [] stands for every list item. A condition is a path that must be set, or path=value.
type Links struct {
	// Secrets is Produces for that kind.
	Secrets    []Product   `json:"secrets,omitempty"`
	Produces   []Product   `json:"produces,omitempty"`
	References []Reference `json:"references,omitempty"`
	Selectors  []Selector  `json:"selectors,omitempty"`
	Embeds     []Embedded  `json:"embeds,omitempty"`
}

// Product is an object that a controller makes in its owner's namespace. Its name is Prefix, the first of NameFrom that is set, and Suffix.
type Product struct {
	Group    string   `json:"group,omitempty"`
	Kind     string   `json:"kind,omitempty"`
	Prefix   string   `json:"prefix,omitempty"`
	NameFrom []string `json:"nameFrom,omitempty"`
	Suffix   string   `json:"suffix,omitempty"`
	// If lists conditions that must all hold.
	If []string `json:"if,omitempty"`
	// Keys are alternatives, of which the first that applies counts. With none, the keys are not known.
	Keys []KeySet `json:"keys,omitempty"`
	// Ports are all the port numbers of a Service, if they are fixed.
	Ports []int `json:"ports,omitempty"`
	Line  int   `json:"-"`
}

const namesNothing = "names nothing; give nameFrom, or prefix alone for a fixed name"

func (p *Product) namesNothing() bool { return len(p.NameFrom) == 0 && p.Prefix == "" }

// KeySet says which keys a produced Secret or ConfigMap holds.
type KeySet struct {
	If    []string `json:"if,omitempty"`
	Names []string `json:"names,omitempty"`
	// From holds paths of strings, and of mappings whose keys count.
	From []string `json:"from,omitempty"`
	// JSON lists the keys whose value is a JSON document.
	JSON []string `json:"json,omitempty"`
	// More means that it may hold other keys too.
	More bool `json:"more,omitempty"`
}

// Reference is a field that names another object. A path in a field named ...At starts beside the name if it starts with a dot.
type Reference struct {
	Path  string `json:"path"`
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	// KindAt, GroupAt and NamespaceAt are fields that override the kind, its group and the object's own namespace.
	KindAt      string `json:"kindAt,omitempty"`
	GroupAt     string `json:"groupAt,omitempty"`
	NamespaceAt string `json:"namespaceAt,omitempty"`
	// KeyAt names keys of a Secret or ConfigMap, and PortAt a port of a Service.
	KeyAt      string   `json:"keyAt,omitempty"`
	PortAt     []string `json:"portAt,omitempty"`
	OptionalAt string   `json:"optionalAt,omitempty"`
	Holds      Holds    `json:"holds,omitempty"`
	Report     Report   `json:"report,omitempty"`
	Line       int      `json:"-"`
}

// Holds says what is held up while the object that a reference names does not exist.
type Holds string

const (
	// HoldsReady is the default: whatever waits for the referring object goes on waiting.
	HoldsReady Holds = "ready"
	// HoldsGate means that only a gate notices.
	HoldsGate Holds = "gate"
	// HoldsStart means that a Kustomization or release applies nothing.
	HoldsStart Holds = "start"
	// HoldsNothing means that no wait depends on it.
	HoldsNothing Holds = "nothing"
)

// Report says how much evidence it takes to report a name that the repo does not make.
type Report string

const (
	// ReportMissing is the default: absence alone is worth a note.
	ReportMissing Report = "missing"
	// ReportMisplaced is for what is often made outside Git. It takes a like name, or the same one elsewhere.
	ReportMisplaced Report = "misplaced"
	// ReportMisspelt is for what a platform brings. It takes a slip of one letter.
	ReportMisspelt Report = "misspelt"
	// ReportNever is for a field that a rule of its own judges.
	ReportNever Report = "never"
)

// Selector is a field that selects Pods or Services by label, in the object's namespace unless a field says otherwise.
type Selector struct {
	// Path leads to a mapping of labels.
	Path           string `json:"path"`
	Kind           string `json:"kind"`
	NamespacesAt   string `json:"namespacesAt,omitempty"`
	AnyNamespaceAt string `json:"anyNamespaceAt,omitempty"`
	// PortAt holds names of ports of what is selected.
	PortAt string `json:"portAt,omitempty"`
	Line   int    `json:"-"`
}

// Embedded is a field whose text is in another language.
type Embedded struct {
	Path     string   `json:"path"`
	Language Language `json:"language"`
	Line     int      `json:"-"`
}

// Language is a language whose syntax can be checked.
type Language string

// The languages.
const (
	JSON   Language = "json"
	PromQL Language = "promql"
)

// Fault returns the line and the cause of the first entry that makes no sense, or no cause.
func (l *Links) Fault() (line int, cause string) {
	for i, product := range slices.Concat(l.Secrets, l.Produces) {
		if product.Kind == "" && i >= len(l.Secrets) {
			return product.Line, `an item of produces lacks the key "kind"`
		}
		if product.namesNothing() {
			return product.Line, "the item " + namesNothing
		}
	}
	for _, reference := range l.References {
		if all := []Holds{HoldsReady, HoldsGate, HoldsStart, HoldsNothing}; reference.Holds != "" && !slices.Contains(all, reference.Holds) {
			return reference.Line, notOneOf("value of holds", reference.Holds, all)
		}
		all := []Report{ReportMissing, ReportMisplaced, ReportMisspelt, ReportNever}
		if reference.Report != "" && !slices.Contains(all, reference.Report) {
			return reference.Line, notOneOf("value of report", reference.Report, all)
		}
	}
	for _, selector := range l.Selectors {
		if selector.Kind != "Pod" && selector.Kind != "Service" {
			return selector.Line, fmt.Sprintf("a selector selects a Pod or a Service, and not a %q", selector.Kind)
		}
	}
	for _, embedded := range l.Embeds {
		if all := []Language{JSON, PromQL}; !slices.Contains(all, embedded.Language) {
			return embedded.Line, notOneOf("language", embedded.Language, all)
		}
	}
	return 0, ""
}
