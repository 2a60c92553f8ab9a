apiVersion: etcd-operator.cozystack.io/v1alpha2
kind: EtcdCluster
metadata:
  name: {{ .Release.Name }}
spec:
  version: {{ .Values.version | quote }}
  replicas: {{ .Values.replicas }}
  progressDeadlineSeconds: {{ .Values.progressDeadlineSeconds }}
  {{- with .Values.backup.restoreFrom }}
  bootstrap:
    restore:
      source:
        s3:
          {{- include "etcd.store" $ | nindent 10 }}
          key: {{ quote . }}
  {{- end }}
  storage:
    size: {{ .Values.size }}
    {{- with .Values.global.storageClass }}
    storageClassName: {{ . }}
    {{- end }}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMPodScrape
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      etcd-operator.cozystack.io/cluster: {{ .Release.Name }}
  podMetricsEndpoints:
    - port: metrics
