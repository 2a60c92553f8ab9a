package fleetgen

import (
	"fmt"
	"strings"
)

// The library has the bulk and the habits of the general-purpose charts that most releases use: some 150 kB of helpers,
// values that pass between them as YAML, tpl on every string, a schema, and a test of the cluster's APIs.
const (
	libraryHelpers = 150
	// helpersInUse are those that an ordinary release goes through. With these, a render costs what one of app-template 5 does.
	helpersInUse = 100
)

func (f files) addLibraryChart() {
	const dir = "charts/general/"
	var properties []string
	for i := range libraryHelpers {
		f[fmt.Sprintf("%scharts/library/templates/_feature%d.tpl", dir, i)] = strings.ReplaceAll(libraryHelper, "NAME", fmt.Sprint("feature", i))
		properties = append(properties, fmt.Sprintf(libraryProperty, i))
	}
	f[dir+"Chart.yaml"] = "apiVersion: v2\nname: general\nversion: 1.0.0\ndependencies: [{name: library, version: 1.0.0}]\n"
	f[dir+"values.yaml"] = "workloads: {}\nclaims: {}\n"
	f[dir+"values.schema.json"] = `{"type": "object", "properties": {` + strings.Join(properties, ",\n") + "}}"
	f[dir+"templates/all.yaml"] = `{{ include "library.all" . }}`
	f[dir+"charts/library/Chart.yaml"] = "apiVersion: v2\nname: library\nversion: 1.0.0\ntype: library\n"
	f[dir+"charts/library/templates/_all.tpl"] = strings.Replace(libraryEntry, "COUNT", fmt.Sprint(helpersInUse), 1)
}

const libraryProperty = `"feature%d": {"type": "object", "additionalProperties": false, "properties": {"enabled": {"type": "boolean"},
"mode": {"enum": ["add", "replace"]}, "labels": {"type": "object", "additionalProperties": {"type": "string"}}}}`

const libraryHelper = `{{- define "library.NAME" -}}
  {{- $root := .root -}}
  {{- $workload := .workload -}}
  {{- $settings := get $root.Values "NAME" | default dict -}}
  {{- if and (hasKey $settings "enabled") (not (kindIs "bool" $settings.enabled)) -}}
    {{- fail (printf "NAME.enabled of %s must be true or false, and is %v" $root.Release.Name $settings.enabled) -}}
  {{- end -}}
  {{- range $name, $container := $workload.containers -}}
    {{- if not $container.port -}}
      {{- fail (printf "the container %s of %s needs a port before NAME can be used" $name $root.Release.Name) -}}
    {{- end -}}
    {{- if and $settings.enabled (eq ($settings.mode | default "add") "replace") -}}
      {{- $_ := set $container "labels" (deepCopy ($settings.labels | default dict)) -}}
    {{- else if $settings.enabled -}}
      {{- $_ := set $container "labels" (mergeOverwrite ($container.labels | default dict) ($settings.labels | default dict)) -}}
    {{- end -}}
  {{- end -}}
  {{- toYaml $workload -}}
{{- end -}}
`

const libraryEntry = `{{- define "library.all" -}}
{{- range $key, $workload := .Values.workloads }}
{{- range $step := until COUNT }}
{{- /* Every fourth helper leaves its mark, so that the text differs as it goes. */}}
{{- $_ := set $workload "stage" (div $step 4) }}
{{- $workload = include (printf "library.feature%d" $step) (dict "root" $ "workload" $workload) | fromYaml }}
{{- end }}
{{- $name := printf "%s-%s" $.Release.Name $key }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
spec:
  replicas: {{ $.Values.replicas }}
  selector:
    matchLabels: {app: {{ $name }}}
  template:
    metadata:
      labels: {app: {{ $name }}, region: {{ $.Values.region }}}
      annotations: {{ dig "annotations" dict ($.Values.defaultPodOptions | default dict) | toJson }}
    spec:
      containers:
        {{- range $id, $container := $workload.containers }}
        - name: {{ $id }}
          image: {{ tpl $.Values.image.repository $ }}:{{ tpl $.Values.image.tag $ }}
          ports: [{name: http, containerPort: {{ $container.port }}}]
          env:
            {{- range $variable, $value := $container.env }}
            - {name: {{ $variable }}, value: {{ tpl $value $ | quote }}}
            {{- end }}
          resources: {{- toYaml $container.resources | nindent 12 }}
          securityContext: {{- toYaml $container.securityContext | nindent 12 }}
          volumeMounts:
            {{- range $volume, $path := $workload.mounts }}
            - {name: {{ $volume }}, mountPath: {{ tpl $path $ }}}
            {{- end }}
        {{- end }}
      volumes:
        {{- range $volume, $_ := $workload.mounts }}
        - name: {{ $volume }}
          {{- if hasKey $.Values.claims $volume }}
          persistentVolumeClaim: {claimName: {{ $.Release.Name }}-{{ $volume }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  {{- if and ($.Capabilities.APIVersions.Has "monitoring.example.com/v1") $workload.scraped }}
  labels: {scraped: "true"}
  {{- end }}
spec:
  selector: {app: {{ $name }}}
  ports: [{port: 80, targetPort: http}]
{{- end }}
{{- range $key, $claim := .Values.claims }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $.Release.Name }}-{{ $key }}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: {{ $claim.size }}}}
{{- end }}
{{- end }}
`
