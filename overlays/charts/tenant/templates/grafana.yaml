apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: {{ .Release.Name }}-grafana
spec:
  {{- /* Components never see what a chart renders, so their output is kept in a file. */}}
  {{- .Files.Get "child-policy.yaml" | fromYaml | toYaml | nindent 2 }}
  serviceAccountName: tenant
  chart:
    spec:
      chart: ./overlays/charts/monitoring
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    global: {{ toJson .Values.global }}
    grafana: {{ toJson .Values.grafana }}
    postgres: {{ toJson .Values.postgres }}
    telemetry:
      enabled: false
      release: {{ .Values.telemetry.release }}
      namespace: {{ .Values.telemetry.namespace }}
