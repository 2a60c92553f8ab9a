{{- if .Values.workingHours.enabled }}
{{- $name := .Values.name | default .Release.Name }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $name }}
spec:
  scaleTargetRef:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    name: {{ $name }}
  minReplicaCount: {{ .Values.instances }}
  maxReplicaCount: {{ max .Values.instances .Values.workingHours.instances }}
  triggers:
    - type: cron
      metadata:
        timezone: {{ .Values.workingHours.timezone }}
        start: {{ .Values.workingHours.start | quote }}
        end: {{ .Values.workingHours.end | quote }}
        desiredReplicas: {{ .Values.workingHours.instances | quote }}
{{- end }}
