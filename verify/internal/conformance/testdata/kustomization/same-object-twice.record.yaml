# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'kustomize build failed: accumulating resources: accumulation err=''merging
    resources from ''./nested/configmap.yaml'': may not add resource with an already
    registered id: ConfigMap.v1.[noGrp]/settings.shop'': must build at directory:
    ''…/apps/nested/configmap.yaml'': file is not directory'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: f7a4acb3f59f50af
