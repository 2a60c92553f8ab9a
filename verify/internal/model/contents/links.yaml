# What the kinds of Kubernetes, of its special interest groups and of Flux refer to and produce.
# Entries have the form that they have in a contract, which is where an operator's kinds belong.

# Paths start at a pod's spec.
pod:
  - {path: serviceAccountName, kind: ServiceAccount}
  - {path: priorityClassName, group: scheduling.k8s.io, kind: PriorityClass, report: misspelt}
  - {path: "imagePullSecrets[].name", kind: Secret, holds: nothing, report: misplaced}
  - {path: "volumes[].persistentVolumeClaim.claimName", kind: PersistentVolumeClaim}
  - {path: "volumes[].secret.secretName", kind: Secret, keyAt: ".items[].key", optionalAt: .optional}
  - {path: "volumes[].configMap.name", kind: ConfigMap, keyAt: ".items[].key", optionalAt: .optional}
  - {path: "volumes[].projected.sources[].secret.name", kind: Secret, keyAt: ".items[].key", optionalAt: .optional}
  - {path: "volumes[].projected.sources[].configMap.name", kind: ConfigMap, keyAt: ".items[].key", optionalAt: .optional}

# Paths start at a container or an init container.
container:
  - {path: "env[].valueFrom.secretKeyRef.name", kind: Secret, keyAt: .key, optionalAt: .optional}
  - {path: "env[].valueFrom.configMapKeyRef.name", kind: ConfigMap, keyAt: .key, optionalAt: .optional}
  - {path: "envFrom[].secretRef.name", kind: Secret, optionalAt: .optional}
  - {path: "envFrom[].configMapRef.name", kind: ConfigMap, optionalAt: .optional}

# The values of a chart that is not at hand. Paths start at any depth, and are those that charts agree on.
values:
  - {path: secretKeyRef.name, kind: Secret, keyAt: .key, optionalAt: .optional, report: misplaced}
  - {path: configMapKeyRef.name, kind: ConfigMap, keyAt: .key, optionalAt: .optional, report: misplaced}
  - {path: secretRef.name, kind: Secret, optionalAt: .optional, report: misplaced}
  - {path: configMapRef.name, kind: ConfigMap, optionalAt: .optional, report: misplaced}
  - {path: existingSecret, kind: Secret, report: misplaced}
  - {path: existingSecretName, kind: Secret, report: misplaced}
  - {path: existingConfigMap, kind: ConfigMap, report: misplaced}
  - {path: existingClaim, kind: PersistentVolumeClaim, report: misplaced}
  - {path: "parentRefs[].name", group: gateway.networking.k8s.io, kind: Gateway, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, holds: nothing}

# Any kind whose name ends in Policy, since Gateway API has all its policies attach in one way.
policy:
  - {path: "spec.targetRefs[].name", group: gateway.networking.k8s.io, kind: Gateway, kindAt: .kind, groupAt: .group, holds: nothing, report: misplaced}
  - {path: "spec.extAuth.http.backendRefs[].name", kind: Service, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, portAt: [.port], holds: nothing}
  - {path: "spec.extAuth.grpc.backendRefs[].name", kind: Service, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, portAt: [.port], holds: nothing}

kinds:
  - kinds: [Service]
    selectors:
      - {path: spec.selector, kind: Pod, portAt: "spec.ports[].targetPort"}
    secrets:
      - {nameFrom: [metadata.annotations.service.beta.openshift.io/serving-cert-secret-name]}
  - kinds: [PersistentVolumeClaim]
    references:
      - {path: spec.volumeName, kind: PersistentVolume, holds: nothing, report: misspelt}
      - {path: spec.storageClassName, group: storage.k8s.io, kind: StorageClass, holds: nothing}
  - kinds: [StatefulSet.apps]
    references:
      - {path: "spec.volumeClaimTemplates[].spec.storageClassName", group: storage.k8s.io, kind: StorageClass, holds: nothing}
  - kinds: [PodDisruptionBudget.policy]
    selectors:
      - {path: spec.selector.matchLabels, kind: Pod}
  - kinds: [RoleBinding.rbac.authorization.k8s.io, ClusterRoleBinding.rbac.authorization.k8s.io]
    references:
      - {path: roleRef.name, group: rbac.authorization.k8s.io, kind: Role, kindAt: .kind, holds: nothing}
      - {path: "subjects[].name", kind: ServiceAccount, kindAt: .kind, namespaceAt: .namespace, holds: nothing, report: misplaced}
  - kinds: [HorizontalPodAutoscaler.autoscaling]
    references:
      - {path: spec.scaleTargetRef.name, group: apps, kind: Deployment, kindAt: .kind, groupAt: .apiVersion, holds: nothing}
  - kinds: [VerticalPodAutoscaler.autoscaling.k8s.io]
    references:
      - {path: spec.targetRef.name, group: apps, kind: Deployment, kindAt: .kind, groupAt: .apiVersion, holds: nothing}
  - kinds: [Ingress.networking.k8s.io]
    references:
      - {path: "spec.rules[].http.paths[].backend.service.name", kind: Service, portAt: [.port.number, .port.name], holds: nothing}
      - {path: spec.defaultBackend.service.name, kind: Service, portAt: [.port.number, .port.name], holds: nothing}
      - {path: spec.ingressClassName, group: networking.k8s.io, kind: IngressClass, holds: nothing}
      # Controllers fall back on a default certificate, and many repos count on that.
      - {path: "spec.tls[].secretName", kind: Secret, holds: nothing, report: misspelt}
    secrets:
      - {nameFrom: ["spec.tls[].secretName"], if: [metadata.annotations.cert-manager.io/cluster-issuer]}
      - {nameFrom: ["spec.tls[].secretName"], if: [metadata.annotations.cert-manager.io/issuer]}
      - {nameFrom: ["spec.tls[].secretName"], if: [metadata.annotations.kubernetes.io/tls-acme]}
  - kinds: [Ingress.networking.k8s.io, Gateway.gateway.networking.k8s.io]
    references:
      - {path: metadata.annotations.cert-manager.io/cluster-issuer, group: cert-manager.io, kind: ClusterIssuer, holds: nothing}
      - path: metadata.annotations.cert-manager.io/issuer
        group: cert-manager.io
        kind: Issuer
        kindAt: metadata.annotations.cert-manager.io/issuer-kind
        groupAt: metadata.annotations.cert-manager.io/issuer-group
        holds: nothing
  - kinds: [Gateway.gateway.networking.k8s.io]
    references:
      - {path: "spec.listeners[].tls.certificateRefs[].name", kind: Secret, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, holds: gate}
    secrets:
      - {nameFrom: ["spec.listeners[].tls.certificateRefs[].name"], if: [metadata.annotations.cert-manager.io/cluster-issuer]}
      - {nameFrom: ["spec.listeners[].tls.certificateRefs[].name"], if: [metadata.annotations.cert-manager.io/issuer]}
  - kinds:
      - HTTPRoute.gateway.networking.k8s.io
      - GRPCRoute.gateway.networking.k8s.io
      - TLSRoute.gateway.networking.k8s.io
      - TCPRoute.gateway.networking.k8s.io
      - UDPRoute.gateway.networking.k8s.io
    references:
      - {path: "spec.parentRefs[].name", group: gateway.networking.k8s.io, kind: Gateway, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, holds: gate}
      - {path: "spec.rules[].backendRefs[].name", kind: Service, kindAt: .kind, groupAt: .group, namespaceAt: .namespace, portAt: [.port], holds: gate}
  - kinds: [ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io]
    references:
      - {path: spec.policyName, group: admissionregistration.k8s.io, kind: ValidatingAdmissionPolicy, holds: nothing, report: misplaced}
  - kinds: [MutatingAdmissionPolicyBinding.admissionregistration.k8s.io]
    references:
      - {path: spec.policyName, group: admissionregistration.k8s.io, kind: MutatingAdmissionPolicy, holds: nothing, report: misplaced}
  - kinds: [NetworkAttachmentDefinition.k8s.cni.cncf.io]
    embeds:
      - {path: spec.config, language: json}
  - kinds: [SecretProviderClass.secrets-store.csi.x-k8s.io]
    secrets:
      - {nameFrom: ["spec.secretObjects[].secretName"], keys: [{from: ["spec.secretObjects[].data[].key"]}]}

  # What bootstraps a cluster makes Flux's credentials first, so none of them holds up the start.
  - kinds: [Kustomization.kustomize.toolkit.fluxcd.io]
    references:
      - {path: spec.sourceRef.name, group: source.toolkit.fluxcd.io, kind: GitRepository, kindAt: .kind, namespaceAt: .namespace, holds: start, report: never}
      - {path: "spec.postBuild.substituteFrom[].name", kind: ConfigMap, kindAt: .kind, optionalAt: .optional, holds: start, report: never}
      - {path: spec.decryption.secretRef.name, kind: Secret, holds: nothing, report: misplaced}
  - kinds: [HelmRelease.helm.toolkit.fluxcd.io]
    references:
      - {path: spec.chart.spec.sourceRef.name, group: source.toolkit.fluxcd.io, kind: HelmRepository, kindAt: .kind, namespaceAt: .namespace, holds: start, report: never}
      - {path: spec.chartRef.name, group: source.toolkit.fluxcd.io, kind: OCIRepository, kindAt: .kind, namespaceAt: .namespace, holds: start, report: never}
      - {path: "spec.valuesFrom[].name", kind: ConfigMap, kindAt: .kind, optionalAt: .optional, holds: start, report: never}
  - kinds: [Kustomization.kustomize.toolkit.fluxcd.io, HelmRelease.helm.toolkit.fluxcd.io]
    references:
      - {path: spec.serviceAccountName, kind: ServiceAccount, holds: nothing}
      - {path: spec.kubeConfig.secretRef.name, kind: Secret, keyAt: .key, holds: nothing, report: misplaced}
  - kinds:
      - GitRepository.source.toolkit.fluxcd.io
      - OCIRepository.source.toolkit.fluxcd.io
      - HelmRepository.source.toolkit.fluxcd.io
      - Bucket.source.toolkit.fluxcd.io
      - ImageRepository.image.toolkit.fluxcd.io
      - Provider.notification.toolkit.fluxcd.io
      - Receiver.notification.toolkit.fluxcd.io
    references:
      - {path: spec.secretRef.name, kind: Secret, holds: nothing, report: misplaced}
      - {path: spec.certSecretRef.name, kind: Secret, holds: nothing, report: misplaced}
      - {path: spec.proxySecretRef.name, kind: Secret, holds: nothing, report: misplaced}
      - {path: spec.verify.secretRef.name, kind: Secret, holds: nothing, report: misplaced}
      - {path: spec.serviceAccountName, kind: ServiceAccount, holds: nothing}
  - kinds: [GitRepository.source.toolkit.fluxcd.io]
    references:
      - {path: "spec.include[].repository.name", group: source.toolkit.fluxcd.io, kind: GitRepository, holds: nothing}
  - kinds: [HelmChart.source.toolkit.fluxcd.io, ImageUpdateAutomation.image.toolkit.fluxcd.io]
    references:
      - {path: spec.sourceRef.name, group: source.toolkit.fluxcd.io, kind: GitRepository, kindAt: .kind, namespaceAt: .namespace, holds: nothing, report: misplaced}
  - kinds: [ArtifactGenerator.source.extensions.fluxcd.io]
    references:
      - {path: "spec.sources[].name", group: source.toolkit.fluxcd.io, kind: GitRepository, kindAt: .kind, namespaceAt: .namespace, holds: nothing, report: misplaced}
    produces:
      - {group: source.toolkit.fluxcd.io, kind: ExternalArtifact, nameFrom: ["spec.artifacts[].name"]}
  - kinds: [ImagePolicy.image.toolkit.fluxcd.io]
    references:
      - {path: spec.imageRepositoryRef.name, group: image.toolkit.fluxcd.io, kind: ImageRepository, namespaceAt: .namespace, holds: nothing}
  - kinds: [Alert.notification.toolkit.fluxcd.io]
    references:
      - {path: spec.providerRef.name, group: notification.toolkit.fluxcd.io, kind: Provider, holds: nothing}
      - {path: "spec.eventSources[].name", group: source.toolkit.fluxcd.io, kind: GitRepository, kindAt: .kind, namespaceAt: .namespace, holds: nothing, report: misplaced}
  - kinds: [Receiver.notification.toolkit.fluxcd.io]
    references:
      - {path: "spec.resources[].name", group: source.toolkit.fluxcd.io, kind: GitRepository, kindAt: .kind, namespaceAt: .namespace, holds: nothing, report: misplaced}

# What a cluster with Flux has from the start, as Kind/namespace/name. * stands for any text.
given:
  - ServiceAccount/*/default
  - ConfigMap/*/kube-root-ca.crt
  - Service/default/kubernetes
  - Service/kube-system/kube-dns
  - Role/kube-system/extension-apiserver-authentication-reader
  - ClusterRole//cluster-admin
  - ClusterRole//admin
  - ClusterRole//edit
  - ClusterRole//view
  - ClusterRole//system:*
  - PriorityClass//system-*-critical
  - "*/flux-system/flux-system"
  - ServiceAccount/flux-system/*-controller
  - ServiceAccount/flux-system/flux-operator
  - Service/flux-system/*-controller
  - Service/flux-system/webhook-receiver
