package fleetgen

const kustomizationHeader = `apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
`

const namespaceFile = `apiVersion: v1
kind: Namespace
metadata:
  name: apps
`

const kustomizationFile = `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: %s
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./%s
  sourceRef:
    kind: GitRepository
    name: flux-system
%s`

const releaseFile = `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: %[1]s
  namespace: apps
spec:
  interval: 1h
  url: https://charts.example.com/%[1]s
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: %[1]s
  namespace: apps
  labels: %[2]s
spec:
  interval: 10m
  chart:
    spec:
%[3]s
  values:
    replicas: 2
    region: none
    image:
      repository: registry.example.com/%[1]s
      tag: 1.0.0
%[4]s`

const remoteChart = `      chart: %[1]s
      version: 1.2.3
      sourceRef:
        kind: HelmRepository
        name: %[1]s`

const localChart = `      chart: ./charts/app
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system`

const patchFile = `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: base-%02d
  namespace: apps
spec:
  values:
    region: %s
`

const chartFile = `apiVersion: v2
name: app
version: 1.0.0
`

const chartTemplate = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: {{ .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}}
    spec:
      containers:
        - name: app
          image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
          env:
            - {name: REGION, value: {{ .Values.region | quote }}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector: {app: {{ .Release.Name }}}
  ports:
    - port: 80
{{- if .Values.database }}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: {{ .Release.Name }}
spec:
  instances: 2
  storage: {size: 1Gi}
{{- end }}
`

const widgetsFile = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, maximum: %d}
                host: {type: string}
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: main
  namespace: apps
spec:
  size: 3
  host: ${DOMAIN}
`
