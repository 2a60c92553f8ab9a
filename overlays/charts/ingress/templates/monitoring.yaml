apiVersion: operator.victoriametrics.com/v1beta1
kind: VMPodScrape
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: ingress-nginx
      app.kubernetes.io/component: controller
  podMetricsEndpoints:
    - port: metrics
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
            sum by (ingress) (rate(nginx_ingress_controller_requests{status=~"5.."}[5m]))
            / sum by (ingress) (rate(nginx_ingress_controller_requests[5m])) > {{ .Values.errorRatio }}
          for: 10m
          labels:
            severity: warning
