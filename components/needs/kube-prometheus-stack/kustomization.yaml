# Starts a labelled HelmRelease after kube-prometheus-stack, which brings the Prometheus
# operator's CRDs and a webhook on PrometheusRules.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
