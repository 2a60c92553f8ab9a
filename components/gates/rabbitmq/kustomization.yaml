apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - binding/gate.yaml
  - exchange/gate.yaml
  - permission/gate.yaml
  - policy/gate.yaml
  - queue/gate.yaml
  - rabbitmqcluster/gate.yaml
  - user/gate.yaml
  - vhost/gate.yaml
