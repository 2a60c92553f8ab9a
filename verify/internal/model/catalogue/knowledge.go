// Package catalogue reads contracts and fixtures: all that the verifier knows about operators.
package catalogue

// Role says what Ready should mean for a kind.
type Role string

const (
	// Workload kinds become usable some time after they are applied.
	Workload Role = "workload"
	// Configuration kinds have nothing to wait for.
	Configuration Role = "configuration"
	// NeverSettles kinds may rest for ever in a state that kstatus keeps waiting on.
	NeverSettles Role = "never-settles"
)

// Knowledge is the part of a contract that rules use. It is inlined in contract.yaml.
type Knowledge struct {
	Resource Resource `json:"resource"`
	Role     Role     `json:"role"`
	// Charts are the charts that install the kind's CRD and operator.
	Charts []string `json:"charts,omitempty"`
	// InstalledBy is the kind whose operator creates this kind's CRD and webhooks at run time.
	InstalledBy *Resource `json:"installedBy,omitempty"`
	// CreatedBy lists charts that create objects of this kind from their values.
	CreatedBy []ChartObject `json:"createdBy,omitempty"`
	// Needs is the directory under components/needs that orders a release after the operator.
	Needs string `json:"needs,omitempty"`
	// Auxiliary means that the object serves a workload beside it, so a dependant waits for it only if it names it or what it makes.
	Auxiliary bool `json:"auxiliary,omitempty"`
	// FailWebhook means that the API server refuses the kind while the operator is down.
	FailWebhook bool `json:"failWebhook"`
	// DeletionLosesData means that deleting the object deletes stored data.
	DeletionLosesData bool `json:"deletionLosesData"`
	Links
	// AtRest lists the ways in which a manifest asks to be paused, hibernated or scaled to zero.
	AtRest []FieldValue `json:"atRest,omitempty"`
	// WaitsFor lists the states that the operator cannot end by itself.
	WaitsFor []Wait `json:"waitsFor,omitempty"`
}

// Resource names a kind.
type Resource struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
}

// ChartObject says that a chart creates an object. Rules use it while the chart is not pulled.
type ChartObject struct {
	Chart string `json:"chart"`
	// EnabledAt is the dotted path of a value that must be true, if there is one.
	EnabledAt string `json:"enabledAt,omitempty"`
	// NameAt is the dotted path of the value that names the object; [] stands for every list item.
	NameAt      string `json:"nameAt,omitempty"`
	DefaultName string `json:"defaultName,omitempty"`
}

// FieldValue matches a field by its printed value. Path is a list because annotation keys hold dots.
type FieldValue struct {
	Path  []string `json:"path"`
	Value string   `json:"value"`
	// Meaning completes "the object is ...", such as "hibernated".
	Meaning string `json:"meaning"`
}
