apiVersion: operator.victoriametrics.com/v1beta1
kind: VMPodScrape
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: envoy
      app.kubernetes.io/component: proxy
  podMetricsEndpoints:
    - port: metrics
      path: /stats/prometheus
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMRule
metadata:
  name: {{ .Release.Name }}
spec:
  groups:
    - name: ingress
      rules:
        - alert: IngressErrors
          expr: >-
            sum by (envoy_cluster_name) (rate(envoy_cluster_upstream_rq_xx{envoy_response_code_class="5"}[5m]))
            / sum by (envoy_cluster_name) (rate(envoy_cluster_upstream_rq_xx[5m])) > {{ .Values.errorRatio }}
          for: 10m
          labels:
            severity: warning
