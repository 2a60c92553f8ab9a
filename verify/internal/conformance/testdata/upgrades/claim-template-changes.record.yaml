# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/db apps/v1, Kind=StatefulSet: StatefulSet.apps "db"
    is invalid: spec.volumeClaimTemplates: Invalid value: [{"name":"rows","Spec":{"AccessModes":["ReadWriteOnce"],"Selector":null,"Resources":{"Limits":null,"Requests":{"storage":"2Gi"}},"VolumeName":"","StorageClassName":null,"VolumeMode":"Filesy'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: f865f1a77db81712
