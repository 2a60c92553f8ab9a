# RetryOnFailure never stalls, so a broken release retries in silence unless an Alert tells of it.
# An Alert sees one namespace: list this in a kustomization that sets `namespace`, once for each.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - alerts.yaml
