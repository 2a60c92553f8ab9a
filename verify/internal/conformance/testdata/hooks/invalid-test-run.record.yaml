# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm test failed for release shop/app.v1 with chart app@1.0.0…: warning:
    Hook test app/templates/job.yaml failed: server-side apply failed for object shop/migrate
    batch/v1, Kind=Job: Job.batch "migrate" is invalid: spec.template.spec.restartPolicy:
    Required value: valid values: "OnFailure", "Never"'
  object: HelmRelease/shop/app
  ready: false
  reason: TestFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 7aed8946b9011a4b
