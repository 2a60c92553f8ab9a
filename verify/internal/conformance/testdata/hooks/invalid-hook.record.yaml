# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: failed
    post-install: warning: Hook post-install app/templates/job.yaml failed: server-side
    apply failed for object shop/migrate batch/v1, Kind=Job: Job.batch "migrate" is
    invalid: spec.template.spec.restartPolicy: Required value: valid values: "OnFailure",
    "Never"'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 29567cd81b922d42
