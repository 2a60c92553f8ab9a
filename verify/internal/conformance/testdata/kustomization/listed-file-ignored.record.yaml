# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'kustomize build failed: accumulating resources: accumulation err=''accumulating
    resources from ''configmap.yaml'': open …/apps/configmap.yaml: no such file or
    directory'': must build at directory: not a valid directory: evalsymlink failure
    on ''…/apps/configmap.yaml'' : lstat …/apps/configmap.yaml: no such file or directory'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: 5240f79b733ca26f
