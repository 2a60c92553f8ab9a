package rehearse

import (
	"debug/buildinfo"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Program is one of Flux's controllers, on disk.
type Program struct {
	Name string `json:"name"`
	// Version is empty if the file does not say. Helm is the module and version of Helm that it was built with.
	Version string `json:"version"`
	Helm    string `json:"helm,omitempty"`

	path string
}

// Search says where the controllers are.
type Search struct {
	// Dir, if set, is the only place to look. Otherwise it is Pulled, by name, and then PATH.
	Dir    string
	Pulled map[string]string
}

// MissingError means that a controller which the cluster needs was not found.
type MissingError struct {
	Names []string
	Dir   string
}

func (e *MissingError) Error() string {
	where := "neither pulled nor on PATH"
	if e.Dir != "" {
		where = "not in " + e.Dir
	}
	verb := map[bool]string{false: "is", true: "are"}[len(e.Names) > 1]
	return fmt.Sprintf("the cluster needs %s, which %s %s; on Linux, run `fluxgate pull --controllers`, or else build from Flux's source and pass --controllers DIR",
		strings.Join(e.Names, " and "), verb, where)
}

// Find returns the named programs, or a *MissingError.
func (s Search) Find(names ...string) ([]Program, error) {
	var programs []Program
	missing := &MissingError{Dir: s.Dir}
	for _, name := range names {
		candidate := name
		if s.Dir != "" {
			dir, err := filepath.Abs(s.Dir)
			if err != nil {
				return nil, err
			}
			candidate = filepath.Join(dir, name)
		} else if s.Pulled[name] != "" {
			candidate = s.Pulled[name]
		}
		if path, err := exec.LookPath(candidate); err != nil {
			missing.Names = append(missing.Names, name)
		} else {
			programs = append(programs, describe(name, path))
		}
	}
	if len(missing.Names) > 0 {
		return nil, missing
	}
	return programs, nil
}

// describe goes by the controller's API module, which is released with it and is the only place where its own builds state a version.
func describe(name, path string) Program {
	program := Program{Name: name, path: path}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return program
	}
	for _, module := range info.Deps {
		switch {
		case module.Path == "github.com/fluxcd/"+name+"/api":
			program.Version = module.Version
		case strings.HasPrefix(module.Path, "helm.sh/helm/") && module.Replace != nil:
			program.Helm = module.Replace.Path + " " + module.Replace.Version
		case strings.HasPrefix(module.Path, "helm.sh/helm/"):
			program.Helm = module.Path + " " + module.Version
		}
	}
	return program
}

// fluxMinor is the Flux 2.x release that has this version, or zero.
func (p Program) fluxMinor() int {
	version, err := semver.NewVersion(p.Version)
	if err != nil || version.Major() != 1 {
		return 0
	}
	return int(version.Minor()) + fleet.MinorLag(p.Name)
}
