# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'it would wait until its timeout; Deployment/shop/web is not ready: its
    pods are refused: pods "fluxgate-stand-in" is forbidden: violates PodSecurity
    "restricted:latest": allowPrivilegeEscalation != false (container "main" must
    set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities
    (container "main" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot
    != true (p'
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/flux-system
seal: 6147391aae988acf
