{{- if and .Values.telemetry.enabled (dig "backup" "bucket" "" .Values.global) }}
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMPodScrape
metadata:
  name: {{ .Release.Name }}-databases
spec:
  namespaceSelector:
    any: true
  selector:
    matchLabels:
      cnpg.io/podRole: instance
  podTargetLabels: [cnpg.io/cluster]
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMRule
metadata:
  name: {{ .Release.Name }}-databases
spec:
  groups:
    - name: backups
      rules:
        # Logs that cannot be archived stay on the volume until it is full.
        - alert: PostgresArchivingFails
          expr: cnpg_pg_stat_archiver_last_failed_time > cnpg_pg_stat_archiver_last_archived_time
          for: 15m
          labels:
            severity: critical
        - alert: PostgresBackupOld
          expr: time() - max by (namespace, cnpg_io_cluster) (barman_cloud_cloudnative_pg_io_last_available_backup_timestamp) > 2 * 86400
          for: 1h
          labels:
            severity: warning
{{- end }}
