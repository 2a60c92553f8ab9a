---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/substitute: disabled
  name: kustomizations.kustomize.toolkit.fluxcd.io
spec:
  group: kustomize.toolkit.fluxcd.io
  names:
    categories:
    - all
    - fluxcd
    - fluxcd-appliers
    kind: Kustomization
    listKind: KustomizationList
    plural: kustomizations
    shortNames:
    - ks
    singular: kustomization
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Status
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              buildMetadata:
                items:
                  enum:
                  - originAnnotations
                  - transformerAnnotations
                  type: string
                type: array
              commonMetadata:
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
              components:
                items:
                  type: string
                type: array
              decryption:
                properties:
                  provider:
                    enum:
                    - sops
                    type: string
                  secretRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                  serviceAccountName:
                    type: string
                required:
                - provider
                type: object
              deletionPolicy:
                enum:
                - MirrorPrune
                - Delete
                - WaitForTermination
                - Orphan
                type: string
              dependsOn:
                items:
                  properties:
                    name:
                      type: string
                    namespace:
                      type: string
                    readyExpr:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              force:
                default: false
                type: boolean
              healthCheckExprs:
                items:
                  properties:
                    apiVersion:
                      type: string
                    current:
                      type: string
                    failed:
                      type: string
                    inProgress:
                      type: string
                    kind:
                      type: string
                  required:
                  - apiVersion
                  - current
                  type: object
                type: array
              healthChecks:
                items:
                  properties:
                    apiVersion:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
              ignore:
                items:
                  properties:
                    paths:
                      items:
                        type: string
                      type: array
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - paths
                  type: object
                type: array
              ignoreMissingComponents:
                type: boolean
              images:
                items:
                  properties:
                    digest:
                      type: string
                    name:
                      type: string
                    newName:
                      type: string
                    newTag:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              interval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              kubeConfig:
                properties:
                  configMapRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                  secretRef:
                    properties:
                      key:
                        type: string
                      name:
                        type: string
                    required:
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: exactly one of spec.kubeConfig.configMapRef or spec.kubeConfig.secretRef
                    must be specified
                  rule: has(self.configMapRef) || has(self.secretRef)
                - message: exactly one of spec.kubeConfig.configMapRef or spec.kubeConfig.secretRef
                    must be specified
                  rule: '!has(self.configMapRef) || !has(self.secretRef)'
              namePrefix:
                maxLength: 200
                minLength: 1
                type: string
              nameSuffix:
                maxLength: 200
                minLength: 1
                type: string
              patches:
                items:
                  properties:
                    patch:
                      type: string
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                type: array
              path:
                type: string
              postBuild:
                properties:
                  substitute:
                    additionalProperties:
                      type: string
                    type: object
                  substituteFrom:
                    items:
                      properties:
                        kind:
                          enum:
                          - Secret
                          - ConfigMap
                          type: string
                        name:
                          maxLength: 253
                          minLength: 1
                          type: string
                        optional:
                          default: false
                          type: boolean
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                  substituteStrategy:
                    enum:
                    - WithVariables
                    - Always
                    type: string
                type: object
              prune:
                type: boolean
              retryInterval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              serviceAccountName:
                type: string
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - OCIRepository
                    - GitRepository
                    - Bucket
                    - ExternalArtifact
                    type: string
                  name:
                    type: string
                  namespace:
                    type: string
                required:
                - kind
                - name
                type: object
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              timeout:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              wait:
                type: boolean
            required:
            - interval
            - prune
            - sourceRef
            type: object
          status:
            default:
              observedGeneration: -1
            properties:
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              history:
                items:
                  properties:
                    digest:
                      type: string
                    firstReconciled:
                      format: date-time
                      type: string
                    lastReconciled:
                      format: date-time
                      type: string
                    lastReconciledDuration:
                      type: string
                    lastReconciledStatus:
                      type: string
                    metadata:
                      additionalProperties:
                        type: string
                      type: object
                    totalReconciliations:
                      format: int64
                      type: integer
                  required:
                  - digest
                  - firstReconciled
                  - lastReconciled
                  - lastReconciledDuration
                  - lastReconciledStatus
                  - totalReconciliations
                  type: object
                type: array
              inventory:
                properties:
                  entries:
                    items:
                      properties:
                        id:
                          type: string
                        v:
                          type: string
                      required:
                      - id
                      - v
                      type: object
                    type: array
                required:
                - entries
                type: object
              lastAppliedOriginRevision:
                type: string
              lastAppliedRevision:
                type: string
              lastAttemptedRevision:
                type: string
              lastHandledReconcileAt:
                type: string
              observedGeneration:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
  - name: v1beta1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              decryption:
                properties:
                  provider:
                    enum:
                    - sops
                    type: string
                  secretRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                required:
                - provider
                type: object
              dependsOn:
                items:
                  properties:
                    name:
                      type: string
                    namespace:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              force:
                default: false
                type: boolean
              healthChecks:
                items:
                  properties:
                    apiVersion:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
              images:
                items:
                  properties:
                    digest:
                      type: string
                    name:
                      type: string
                    newName:
                      type: string
                    newTag:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              interval:
                type: string
              kubeConfig:
                properties:
                  secretRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                required:
                - secretRef
                type: object
              patches:
                items:
                  properties:
                    patch:
                      type: string
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                type: array
              patchesJson6902:
                items:
                  properties:
                    patch:
                      items:
                        properties:
                          from:
                            type: string
                          op:
                            enum:
                            - test
                            - remove
                            - add
                            - replace
                            - move
                            - copy
                            type: string
                          path:
                            type: string
                          value:
                            x-kubernetes-preserve-unknown-fields: true
                        required:
                        - op
                        - path
                        type: object
                      type: array
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  - target
                  type: object
                type: array
              patchesStrategicMerge:
                items:
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              path:
                type: string
              postBuild:
                properties:
                  substitute:
                    additionalProperties:
                      type: string
                    type: object
                  substituteFrom:
                    items:
                      properties:
                        kind:
                          enum:
                          - Secret
                          - ConfigMap
                          type: string
                        name:
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                type: object
              prune:
                type: boolean
              retryInterval:
                type: string
              serviceAccountName:
                type: string
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - GitRepository
                    - Bucket
                    type: string
                  name:
                    type: string
                  namespace:
                    type: string
                required:
                - kind
                - name
                type: object
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              timeout:
                type: string
              validation:
                enum:
                - none
                - client
                - server
                type: string
            required:
            - interval
            - prune
            - sourceRef
            type: object
          status:
            default:
              observedGeneration: -1
            properties:
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              lastAppliedRevision:
                type: string
              lastAttemptedRevision:
                type: string
              lastHandledReconcileAt:
                type: string
              observedGeneration:
                format: int64
                type: integer
              snapshot:
                properties:
                  checksum:
                    type: string
                  entries:
                    items:
                      properties:
                        kinds:
                          additionalProperties:
                            type: string
                          type: object
                        namespace:
                          type: string
                      required:
                      - kinds
                      type: object
                    type: array
                required:
                - checksum
                - entries
                type: object
            type: object
        type: object
    served: true
    storage: false
  - name: v1beta2
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              commonMetadata:
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
              components:
                items:
                  type: string
                type: array
              decryption:
                properties:
                  provider:
                    enum:
                    - sops
                    type: string
                  secretRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                required:
                - provider
                type: object
              dependsOn:
                items:
                  properties:
                    name:
                      type: string
                    namespace:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              force:
                default: false
                type: boolean
              healthChecks:
                items:
                  properties:
                    apiVersion:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
              images:
                items:
                  properties:
                    digest:
                      type: string
                    name:
                      type: string
                    newName:
                      type: string
                    newTag:
                      type: string
                  required:
                  - name
                  type: object
                type: array
              interval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              kubeConfig:
                properties:
                  configMapRef:
                    properties:
                      name:
                        type: string
                    required:
                    - name
                    type: object
                  secretRef:
                    properties:
                      key:
                        type: string
                      name:
                        type: string
                    required:
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: exactly one of spec.kubeConfig.configMapRef or spec.kubeConfig.secretRef
                    must be specified
                  rule: has(self.configMapRef) || has(self.secretRef)
                - message: exactly one of spec.kubeConfig.configMapRef or spec.kubeConfig.secretRef
                    must be specified
                  rule: '!has(self.configMapRef) || !has(self.secretRef)'
              patches:
                items:
                  properties:
                    patch:
                      type: string
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                type: array
              patchesJson6902:
                items:
                  properties:
                    patch:
                      items:
                        properties:
                          from:
                            type: string
                          op:
                            enum:
                            - test
                            - remove
                            - add
                            - replace
                            - move
                            - copy
                            type: string
                          path:
                            type: string
                          value:
                            x-kubernetes-preserve-unknown-fields: true
                        required:
                        - op
                        - path
                        type: object
                      type: array
                    target:
                      properties:
                        annotationSelector:
                          type: string
                        group:
                          type: string
                        kind:
                          type: string
                        labelSelector:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        version:
                          type: string
                      type: object
                  required:
                  - patch
                  - target
                  type: object
                type: array
              patchesStrategicMerge:
                items:
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              path:
                type: string
              postBuild:
                properties:
                  substitute:
                    additionalProperties:
                      type: string
                    type: object
                  substituteFrom:
                    items:
                      properties:
                        kind:
                          enum:
                          - Secret
                          - ConfigMap
                          type: string
                        name:
                          maxLength: 253
                          minLength: 1
                          type: string
                        optional:
                          default: false
                          type: boolean
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                type: object
              prune:
                type: boolean
              retryInterval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              serviceAccountName:
                type: string
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - OCIRepository
                    - GitRepository
                    - Bucket
                    type: string
                  name:
                    type: string
                  namespace:
                    type: string
                required:
                - kind
                - name
                type: object
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              timeout:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              validation:
                enum:
                - none
                - client
                - server
                type: string
              wait:
                type: boolean
            required:
            - interval
            - prune
            - sourceRef
            type: object
          status:
            default:
              observedGeneration: -1
            properties:
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              inventory:
                properties:
                  entries:
                    items:
                      properties:
                        id:
                          type: string
                        v:
                          type: string
                      required:
                      - id
                      - v
                      type: object
                    type: array
                required:
                - entries
                type: object
              lastAppliedRevision:
                type: string
              lastAttemptedRevision:
                type: string
              lastHandledReconcileAt:
                type: string
              observedGeneration:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: false
