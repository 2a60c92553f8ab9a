apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - kafka/gate.yaml
  - kafkaconnect/gate.yaml
  - kafkaconnector/gate.yaml
  - kafkatopic/gate.yaml
  - kafkauser/gate.yaml
