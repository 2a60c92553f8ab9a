{{- /* Flux's controllers export no readiness, so kube-state-metrics reads it from the objects. */}}
{{- if .Values.telemetry.enabled }}
{{- $name := print .Release.Name "-flux-state" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list, watch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [list, watch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: {{ $name }}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{ $name }}
    spec:
      serviceAccountName: {{ $name }}
      containers:
        - name: kube-state-metrics
          image: registry.k8s.io/kube-state-metrics/kube-state-metrics:{{ .Values.kubeStateMetrics.version }}
          args:
            - --custom-resource-state-only
            - --custom-resource-state-config
            - |
              kind: CustomResourceStateMetrics
              spec:
                resources:
                  {{- range $kind, $api := dict "HelmRelease" "helm.toolkit.fluxcd.io/v2" "Kustomization" "kustomize.toolkit.fluxcd.io/v1" }}
                  - groupVersionKind: {group: {{ dir $api }}, version: {{ base $api }}, kind: {{ $kind }}}
                    metricNamePrefix: gotk
                    metrics:
                      - name: resource_info
                        help: Whether a {{ $kind }} is ready
                        each:
                          type: Info
                          info:
                            labelsFromPath:
                              name: [metadata, name]
                              exported_namespace: [metadata, namespace]
                              suspended: [spec, suspend]
                              ready: [status, conditions, "[type=Ready]", status]
                  {{- end }}
          ports:
            - name: metrics
              containerPort: 8080
          resources: {{ toJson .Values.telemetry.resources }}
          securityContext:
            runAsNonRoot: true
            runAsUser: 65534
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMPodScrape
metadata:
  name: {{ $name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: {{ $name }}
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMRule
metadata:
  name: {{ $name }}
spec:
  groups:
    - name: flux
      rules:
        # A retry moves Ready between False and Unknown, so that label is dropped.
        - alert: FluxNotReady
          expr: max by (customresource_kind, exported_namespace, name) (gotk_resource_info{ready!="True", suspended!="true"})
          for: {{ .Values.alerting.unreadyFor }}
          labels:
            severity: critical
          annotations:
            summary: It has not been Ready for {{ .Values.alerting.unreadyFor }}. Run fluxgate status.
        - alert: FluxStateMissing
          expr: absent(gotk_resource_info)
          for: 15m
          labels:
            severity: warning
{{- end }}
