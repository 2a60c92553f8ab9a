apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: {{ .Release.Name }}-grafana
  labels:
    sharding.fluxcd.io/key: tenants
spec:
  {{- /* Components never see what a chart renders, so their output is kept in a file. */}}
  {{- .Files.Get "child-policy.yaml" | fromYaml | toYaml | nindent 2 }}
  chart:
    spec:
      chart: ./overlays/charts/monitoring
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    global:
      storageClass: {{ .Values.global.storageClass | quote }}
    telemetry:
      enabled: false
      release: {{ .Values.telemetry.release }}
      namespace: {{ .Values.telemetry.namespace }}
