# Starts a labelled HelmRelease after the RabbitMQ cluster operator, whose webhooks refuse
# RabbitmqClusters while it is down.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
