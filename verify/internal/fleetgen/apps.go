package fleetgen

import (
	"fmt"
	"path"
	"strings"
)

// Apps is one cluster in which each app has a Kustomization and a release of its own, as most repos have.
type Apps struct {
	// Rendered apps use the library chart in the repo, and Remote ones a chart that is not pulled.
	Rendered, Remote int
}

// AppFile is the release of the first app.
const AppFile = "apps/app-0000/release.yaml"

// Write puts the repo into root.
func (a Apps) Write(root string) error {
	out := files{"clusters/main/flux.yaml": namespaceFile}
	out.addLibraryChart()
	for i := range a.Rendered + a.Remote {
		name, dir := appName(i), "apps/"+appName(i)
		chart := strings.Replace(localChart, "charts/app", "charts/general", 1)
		if i >= a.Rendered {
			chart = fmt.Sprintf(remoteChart, name)
		}
		out["clusters/main/"+name+".yaml"] = fmt.Sprintf(kustomizationFile, name, dir, "  postBuild:\n    substitute:\n      APP: "+name+"\n")
		out[dir+"/kustomization.yaml"] = kustomizationHeader + "  - release.yaml\n  - settings.yaml\n"
		out[dir+"/release.yaml"] = fmt.Sprintf(releaseFile, name, "{team: apps}", chart, fmt.Sprintf(appValues, 8000+i))
		out[dir+"/settings.yaml"] = settingsFile
	}
	return out.write(root)
}

func appName(index int) string { return fmt.Sprintf("app-%04d", index) }

// Chain is one cluster in which each release depends on the one before.
type Chain struct {
	Releases int
	// Dangling makes each depend on a name of its own that does not exist.
	Dangling bool
}

// Write puts the repo into root.
func (c Chain) Write(root string) error {
	// kustomize's own time grows with the square of one build's objects, so no build grows with the chain.
	const perBuild = 50
	out := files{"clusters/main/flux.yaml": namespaceFile}
	for i := range c.Releases {
		dir, needs := fmt.Sprint("part-", i/perBuild), ""
		if i%perBuild == 0 {
			out["clusters/main/flux.yaml"] += fmt.Sprintf(kustomizationFile, dir, dir, "")
		}
		if c.Dangling {
			needs = fmt.Sprintf("  dependsOn: [{name: gone-%04d}]\n", i)
		} else if i > 0 {
			needs = "  dependsOn: [{name: " + appName(i-1) + "}]\n"
		}
		out[path.Join(dir, "releases.yaml")] += "---\n" + fmt.Sprintf(releaseFile, appName(i), "{}", fmt.Sprintf(remoteChart, appName(i)), needs)
	}
	return out.write(root)
}

const settingsFile = `apiVersion: v1
kind: ConfigMap
metadata:
  name: ${APP}-settings
  namespace: apps
data:
  host: ${APP}.example.com
`

const appValues = `    workloads:
      main:
        containers:
          app:
            port: %[1]d
            env: {HOST: "${APP}.example.com", PORT: "%[1]d", ZONE: UTC, NAME: "{{ .Release.Name }}"}
            resources: {requests: {cpu: 10m}, limits: {memory: 256Mi}}
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
        mounts: {data: /data, cache: /cache, scratch: /tmp}
    claims:
      data: {size: 1Gi}
`
