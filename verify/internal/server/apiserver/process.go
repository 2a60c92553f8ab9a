package apiserver

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-logr/logr"
	"google.golang.org/grpc/grpclog"
	"k8s.io/apimachinery/pkg/util/version"
	apimachineryversion "k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/compatibility"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	basecompatibility "k8s.io/component-base/compatibility"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/capabilities"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// The Kubernetes 1.x releases that the server can be.
const (
	OldestMinor = NewestMinor - 3
	NewestMinor = 37
)

// Minor returns the minor release that kubeVersion names, NewestMinor if it is empty.
// The answer may lie outside the range that Start accepts.
func Minor(kubeVersion string) (int, error) {
	if kubeVersion == "" {
		return NewestMinor, nil
	}
	parsed, err := version.ParseGeneric(kubeVersion)
	if err != nil || parsed.Major() != 1 {
		return 0, fmt.Errorf("%q is not a Kubernetes version: write it like 1.%d", kubeVersion, NewestMinor)
	}
	return int(parsed.Minor()), nil
}

// process guards what Kubernetes keeps in globals: its loggers, feature gates and emulated release.
var process struct {
	sync.Mutex
	version  basecompatibility.MutableEffectiveVersion
	users    int
	silenced sync.Once
}

// claimProcess sets the globals for one release, and keeps them so until release is called.
func claimProcess(minor int) (release func(), err error) {
	if minor < OldestMinor || minor > NewestMinor {
		return nil, fmt.Errorf("it emulates Kubernetes 1.%d to 1.%d, not 1.%d", OldestMinor, NewestMinor, minor)
	}
	process.Lock()
	defer process.Unlock()
	if process.version == nil {
		if err := prepareProcess(); err != nil {
			return nil, err
		}
	}
	wanted := version.MajorMinor(1, uint(minor))
	if current := process.version.EmulationVersion(); !current.EqualTo(wanted) {
		if process.users > 0 {
			return nil, fmt.Errorf("this process already emulates Kubernetes %s, and cannot be %s as well", current, wanted)
		}
		process.version.SetEmulationVersion(wanted)
		if err := compatibility.DefaultComponentGlobalsRegistry.Set(); err != nil {
			return nil, err
		}
	}
	process.users++
	return func() {
		process.Lock()
		defer process.Unlock()
		process.users--
	}, nil
}

// Silence stops Kubernetes' libraries from logging, for the life of the process.
func Silence() {
	process.silenced.Do(func() {
		klog.SetLogger(logr.Discard())
		ctrllog.SetLogger(logr.Discard())
		grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, io.Discard))
	})
}

func prepareProcess() error {
	Silence()
	capabilities.Setup(true, 0)
	gates := utilfeature.DefaultMutableFeatureGate
	// Both exist for the peers of a server, and this one has none.
	err := gates.SetFromMap(map[string]bool{
		string(features.UnknownVersionInteroperabilityProxy): false,
		string(features.APIServerIdentity):                   false,
	})
	if err != nil {
		return err
	}
	registry := compatibility.DefaultComponentGlobalsRegistry
	effective, mutable := registry.EffectiveVersionFor(basecompatibility.DefaultKubeComponent).(basecompatibility.MutableEffectiveVersion)
	if !mutable {
		return errors.New("the emulated release cannot be set")
	}
	process.version = effective
	return nil
}

// reportedVersion makes /version name the emulated release. Only Kubernetes' own build stamps a real one.
type reportedVersion struct {
	basecompatibility.EffectiveVersion
}

func (r reportedVersion) Info() *apimachineryversion.Info {
	info := r.EffectiveVersion.Info()
	info.Minor = info.EmulationMinor
	info.GitVersion = "v1." + info.Minor + ".0"
	return info
}
