{{- if .Values.telemetry.enabled }}
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  retentionPeriod: {{ .Values.telemetry.retention | quote }}
  replicationFactor: {{ min 2 .Values.telemetry.replicas }}
  vminsert:
    {{- include "monitoring.workload" . | nindent 4 }}
  vmselect:
    {{- include "monitoring.workload" . | nindent 4 }}
    cacheMountPath: /cache
    extraArgs:
      # Each vmagent replica scrapes every target.
      dedup.minScrapeInterval: 30s
  vmstorage:
    {{- include "monitoring.workload" . | nindent 4 }}
    extraArgs:
      dedup.minScrapeInterval: 30s
    storage:
      volumeClaimTemplate:
        spec:
          {{- include "monitoring.claim" . | nindent 10 }}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  {{- include "monitoring.workload" . | nindent 2 }}
  selectAllByDefault: true
  scrapeInterval: 30s
  remoteWrite:
    - url: {{ include "monitoring.writeURL" . }}/api/v1/write
{{- end }}
