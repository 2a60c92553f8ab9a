package catalogue

import "slices"

// Wait is a state that only a person or a dependant can end. A gate that does not pass it waits until the timeout.
type Wait struct {
	// What completes "the object waits for ...", such as "a person to promote a new primary".
	What string `json:"what"`
	// Timeline names the timeline whose last step is that state. A gate that passes the step does not wait.
	Timeline string `json:"timeline"`
	// If lists conditions on the manifest that must all hold, as in Links.
	If []string `json:"if,omitempty"`
	// Dependant is nil for a wait that a person ends.
	Dependant *Dependant `json:"dependant,omitempty"`
	Line      int        `json:"-"`
}

// Dependant recognises the applier that ends a wait. It installs one of the charts or a pod that mounts one of the host's paths.
type Dependant struct {
	// KubeConfig names the Secret through which it does so. Without it, that is any Secret that the object produces.
	KubeConfig *Product `json:"kubeConfig,omitempty"`
	Charts     []string `json:"charts,omitempty"`
	HostPaths  []string `json:"hostPaths,omitempty"`
}

// End returns the last step of a timeline, or nil. The fixtures may be nil.
func (f *Fixtures) End(timeline string) *Sample {
	if f == nil {
		return nil
	}
	for i, sample := range slices.Backward(f.Samples) {
		if sample.Timeline == timeline {
			return &f.Samples[i]
		}
	}
	return nil
}
