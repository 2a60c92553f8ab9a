---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/substitute: disabled
  name: helmreleases.helm.toolkit.fluxcd.io
spec:
  group: helm.toolkit.fluxcd.io
  names:
    categories:
    - all
    - fluxcd
    - fluxcd-appliers
    kind: HelmRelease
    listKind: HelmReleaseList
    plural: helmreleases
    shortNames:
    - hr
    singular: helmrelease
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
    name: v2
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
              chart:
                properties:
                  metadata:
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
                  spec:
                    properties:
                      chart:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      ignoreMissingValuesFiles:
                        type: boolean
                      interval:
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                      reconcileStrategy:
                        default: ChartVersion
                        enum:
                        - ChartVersion
                        - Revision
                        type: string
                      sourceRef:
                        properties:
                          apiVersion:
                            type: string
                          kind:
                            enum:
                            - HelmRepository
                            - GitRepository
                            - Bucket
                            type: string
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                          namespace:
                            maxLength: 63
                            minLength: 1
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      valuesFiles:
                        items:
                          type: string
                        type: array
                      verify:
                        properties:
                          provider:
                            default: cosign
                            enum:
                            - cosign
                            - notation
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
                      version:
                        default: '*'
                        type: string
                    required:
                    - chart
                    - sourceRef
                    type: object
                required:
                - spec
                type: object
              chartRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - OCIRepository
                    - HelmChart
                    - ExternalArtifact
                    type: string
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    maxLength: 63
                    minLength: 1
                    type: string
                required:
                - kind
                - name
                type: object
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
              driftDetection:
                properties:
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
                  mode:
                    enum:
                    - enabled
                    - warn
                    - disabled
                    type: string
                type: object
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
              install:
                properties:
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  createNamespace:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableSchemaValidation:
                    type: boolean
                  disableTakeOwnership:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                    type: object
                  replace:
                    type: boolean
                  serverSideApply:
                    type: boolean
                  skipCRDs:
                    type: boolean
                  strategy:
                    properties:
                      name:
                        enum:
                        - RemediateOnFailure
                        - RetryOnFailure
                        type: string
                      retryInterval:
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-validations:
                    - message: .retryInterval cannot be set when .name is 'RemediateOnFailure'
                      rule: '!has(self.retryInterval) || self.name != ''RemediateOnFailure'''
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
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
              maxHistory:
                type: integer
              persistentClient:
                type: boolean
              postRenderStrategy:
                enum:
                - nohooks
                - combined
                - separate
                type: string
              postRenderers:
                items:
                  properties:
                    kustomize:
                      properties:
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
                      type: object
                  type: object
                type: array
              releaseName:
                maxLength: 53
                minLength: 1
                type: string
              rollback:
                properties:
                  cleanupOnFail:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  recreate:
                    type: boolean
                  serverSideApply:
                    enum:
                    - enabled
                    - disabled
                    - auto
                    type: string
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              serviceAccountName:
                maxLength: 253
                minLength: 1
                type: string
              storageNamespace:
                maxLength: 63
                minLength: 1
                type: string
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              test:
                properties:
                  enable:
                    type: boolean
                  filters:
                    items:
                      properties:
                        exclude:
                          type: boolean
                        name:
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  ignoreFailures:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              timeout:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              uninstall:
                properties:
                  deletionPropagation:
                    default: background
                    enum:
                    - background
                    - foreground
                    - orphan
                    type: string
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  keepHistory:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              upgrade:
                properties:
                  chartNameChangeStrategy:
                    enum:
                    - InPlaceUpdate
                    - Reinstall
                    type: string
                  cleanupOnFail:
                    type: boolean
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableSchemaValidation:
                    type: boolean
                  disableTakeOwnership:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  preserveValues:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                      strategy:
                        enum:
                        - rollback
                        - uninstall
                        type: string
                    type: object
                  serverSideApply:
                    enum:
                    - enabled
                    - disabled
                    - auto
                    type: string
                  strategy:
                    properties:
                      name:
                        enum:
                        - RemediateOnFailure
                        - RetryOnFailure
                        type: string
                      retryInterval:
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-validations:
                    - message: .retryInterval can only be set when .name is 'RetryOnFailure'
                      rule: '!has(self.retryInterval) || self.name == ''RetryOnFailure'''
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              values:
                x-kubernetes-preserve-unknown-fields: true
              valuesFrom:
                items:
                  properties:
                    kind:
                      enum:
                      - Secret
                      - ConfigMap
                      type: string
                    literal:
                      type: boolean
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                    optional:
                      type: boolean
                    targetPath:
                      maxLength: 250
                      pattern: ^([a-zA-Z0-9_\-.\\\/]|\[[0-9]{1,5}\])+$
                      type: string
                    valuesKey:
                      maxLength: 253
                      pattern: ^[\-._a-zA-Z0-9]+$
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
              waitStrategy:
                properties:
                  name:
                    enum:
                    - poller
                    - legacy
                    type: string
                required:
                - name
                type: object
            required:
            - interval
            type: object
            x-kubernetes-validations:
            - message: either chart or chartRef must be set
              rule: (has(self.chart) && !has(self.chartRef)) || (!has(self.chart)
                && has(self.chartRef))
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
              failures:
                format: int64
                type: integer
              helmChart:
                type: string
              history:
                items:
                  properties:
                    action:
                      type: string
                    apiVersion:
                      type: string
                    appVersion:
                      type: string
                    chartName:
                      type: string
                    chartVersion:
                      type: string
                    configDigest:
                      type: string
                    deleted:
                      format: date-time
                      type: string
                    digest:
                      type: string
                    firstDeployed:
                      format: date-time
                      type: string
                    lastDeployed:
                      format: date-time
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    ociDigest:
                      type: string
                    status:
                      type: string
                    testHooks:
                      additionalProperties:
                        properties:
                          lastCompleted:
                            format: date-time
                            type: string
                          lastStarted:
                            format: date-time
                            type: string
                          phase:
                            type: string
                        type: object
                      type: object
                    version:
                      type: integer
                  required:
                  - chartName
                  - chartVersion
                  - configDigest
                  - digest
                  - firstDeployed
                  - lastDeployed
                  - name
                  - namespace
                  - status
                  - version
                  type: object
                type: array
              installFailures:
                format: int64
                type: integer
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
              lastAttemptedConfigDigest:
                type: string
              lastAttemptedGeneration:
                format: int64
                type: integer
              lastAttemptedReleaseAction:
                enum:
                - install
                - upgrade
                type: string
              lastAttemptedReleaseActionDuration:
                type: string
              lastAttemptedRevision:
                type: string
              lastAttemptedRevisionDigest:
                type: string
              lastAttemptedValuesChecksum:
                type: string
              lastHandledForceAt:
                type: string
              lastHandledReconcileAt:
                type: string
              lastHandledResetAt:
                type: string
              lastReleaseRevision:
                type: integer
              observedCommonMetadataDigest:
                type: string
              observedGeneration:
                format: int64
                type: integer
              observedPostRenderersDigest:
                type: string
              storageNamespace:
                maxLength: 63
                minLength: 1
                type: string
              upgradeFailures:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
  - name: v2beta1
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
              chart:
                properties:
                  metadata:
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
                  spec:
                    properties:
                      chart:
                        type: string
                      interval:
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                      reconcileStrategy:
                        default: ChartVersion
                        enum:
                        - ChartVersion
                        - Revision
                        type: string
                      sourceRef:
                        properties:
                          apiVersion:
                            type: string
                          kind:
                            enum:
                            - HelmRepository
                            - GitRepository
                            - Bucket
                            type: string
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                          namespace:
                            maxLength: 63
                            minLength: 1
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      valuesFile:
                        type: string
                      valuesFiles:
                        items:
                          type: string
                        type: array
                      verify:
                        properties:
                          provider:
                            default: cosign
                            enum:
                            - cosign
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
                      version:
                        default: '*'
                        type: string
                    required:
                    - chart
                    - sourceRef
                    type: object
                required:
                - spec
                type: object
              chartRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - OCIRepository
                    - HelmChart
                    - ExternalArtifact
                    type: string
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    maxLength: 63
                    minLength: 1
                    type: string
                required:
                - kind
                - name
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
              driftDetection:
                properties:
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
                  mode:
                    enum:
                    - enabled
                    - warn
                    - disabled
                    type: string
                type: object
              install:
                properties:
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  createNamespace:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                    type: object
                  replace:
                    type: boolean
                  skipCRDs:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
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
              maxHistory:
                type: integer
              persistentClient:
                type: boolean
              postRenderers:
                items:
                  properties:
                    kustomize:
                      properties:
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
                      type: object
                  type: object
                type: array
              releaseName:
                maxLength: 53
                minLength: 1
                type: string
              rollback:
                properties:
                  cleanupOnFail:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  recreate:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              serviceAccountName:
                type: string
              storageNamespace:
                maxLength: 63
                minLength: 1
                type: string
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              test:
                properties:
                  enable:
                    type: boolean
                  ignoreFailures:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              timeout:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              uninstall:
                properties:
                  deletionPropagation:
                    default: background
                    enum:
                    - background
                    - foreground
                    - orphan
                    type: string
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  keepHistory:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              upgrade:
                properties:
                  cleanupOnFail:
                    type: boolean
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  preserveValues:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                      strategy:
                        enum:
                        - rollback
                        - uninstall
                        type: string
                    type: object
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              values:
                x-kubernetes-preserve-unknown-fields: true
              valuesFrom:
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
                      type: boolean
                    targetPath:
                      maxLength: 250
                      pattern: ^([a-zA-Z0-9_\-.\\\/]|\[[0-9]{1,5}\])+$
                      type: string
                    valuesKey:
                      maxLength: 253
                      pattern: ^[\-._a-zA-Z0-9]+$
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
            required:
            - chart
            - interval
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
              failures:
                format: int64
                type: integer
              helmChart:
                type: string
              history:
                items:
                  properties:
                    action:
                      type: string
                    apiVersion:
                      type: string
                    appVersion:
                      type: string
                    chartName:
                      type: string
                    chartVersion:
                      type: string
                    configDigest:
                      type: string
                    deleted:
                      format: date-time
                      type: string
                    digest:
                      type: string
                    firstDeployed:
                      format: date-time
                      type: string
                    lastDeployed:
                      format: date-time
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    ociDigest:
                      type: string
                    status:
                      type: string
                    testHooks:
                      additionalProperties:
                        properties:
                          lastCompleted:
                            format: date-time
                            type: string
                          lastStarted:
                            format: date-time
                            type: string
                          phase:
                            type: string
                        type: object
                      type: object
                    version:
                      type: integer
                  required:
                  - chartName
                  - chartVersion
                  - configDigest
                  - digest
                  - firstDeployed
                  - lastDeployed
                  - name
                  - namespace
                  - status
                  - version
                  type: object
                type: array
              installFailures:
                format: int64
                type: integer
              lastAppliedRevision:
                type: string
              lastAttemptedConfigDigest:
                type: string
              lastAttemptedGeneration:
                format: int64
                type: integer
              lastAttemptedReleaseAction:
                type: string
              lastAttemptedRevision:
                type: string
              lastAttemptedValuesChecksum:
                type: string
              lastHandledForceAt:
                type: string
              lastHandledReconcileAt:
                type: string
              lastHandledResetAt:
                type: string
              lastReleaseRevision:
                type: integer
              observedGeneration:
                format: int64
                type: integer
              observedPostRenderersDigest:
                type: string
              storageNamespace:
                type: string
              upgradeFailures:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: false
  - name: v2beta2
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
              chart:
                properties:
                  metadata:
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
                  spec:
                    properties:
                      chart:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      ignoreMissingValuesFiles:
                        type: boolean
                      interval:
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                      reconcileStrategy:
                        default: ChartVersion
                        enum:
                        - ChartVersion
                        - Revision
                        type: string
                      sourceRef:
                        properties:
                          apiVersion:
                            type: string
                          kind:
                            enum:
                            - HelmRepository
                            - GitRepository
                            - Bucket
                            type: string
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                          namespace:
                            maxLength: 63
                            minLength: 1
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      valuesFile:
                        type: string
                      valuesFiles:
                        items:
                          type: string
                        type: array
                      verify:
                        properties:
                          provider:
                            default: cosign
                            enum:
                            - cosign
                            - notation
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
                      version:
                        default: '*'
                        type: string
                    required:
                    - chart
                    - sourceRef
                    type: object
                required:
                - spec
                type: object
              chartRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    enum:
                    - OCIRepository
                    - HelmChart
                    type: string
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    maxLength: 63
                    minLength: 1
                    type: string
                required:
                - kind
                - name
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
              driftDetection:
                properties:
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
                  mode:
                    enum:
                    - enabled
                    - warn
                    - disabled
                    type: string
                type: object
              install:
                properties:
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  createNamespace:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                    type: object
                  replace:
                    type: boolean
                  skipCRDs:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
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
              maxHistory:
                type: integer
              persistentClient:
                type: boolean
              postRenderers:
                items:
                  properties:
                    kustomize:
                      properties:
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
                      type: object
                  type: object
                type: array
              releaseName:
                maxLength: 53
                minLength: 1
                type: string
              rollback:
                properties:
                  cleanupOnFail:
                    type: boolean
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  recreate:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              serviceAccountName:
                maxLength: 253
                minLength: 1
                type: string
              storageNamespace:
                maxLength: 63
                minLength: 1
                type: string
              suspend:
                type: boolean
              targetNamespace:
                maxLength: 63
                minLength: 1
                type: string
              test:
                properties:
                  enable:
                    type: boolean
                  filters:
                    items:
                      properties:
                        exclude:
                          type: boolean
                        name:
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  ignoreFailures:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              timeout:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              uninstall:
                properties:
                  deletionPropagation:
                    default: background
                    enum:
                    - background
                    - foreground
                    - orphan
                    type: string
                  disableHooks:
                    type: boolean
                  disableWait:
                    type: boolean
                  keepHistory:
                    type: boolean
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              upgrade:
                properties:
                  cleanupOnFail:
                    type: boolean
                  crds:
                    enum:
                    - Skip
                    - Create
                    - CreateReplace
                    type: string
                  disableHooks:
                    type: boolean
                  disableOpenAPIValidation:
                    type: boolean
                  disableWait:
                    type: boolean
                  disableWaitForJobs:
                    type: boolean
                  force:
                    type: boolean
                  preserveValues:
                    type: boolean
                  remediation:
                    properties:
                      ignoreTestFailures:
                        type: boolean
                      remediateLastFailure:
                        type: boolean
                      retries:
                        type: integer
                      strategy:
                        enum:
                        - rollback
                        - uninstall
                        type: string
                    type: object
                  timeout:
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                type: object
              values:
                x-kubernetes-preserve-unknown-fields: true
              valuesFrom:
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
                      type: boolean
                    targetPath:
                      maxLength: 250
                      pattern: ^([a-zA-Z0-9_\-.\\\/]|\[[0-9]{1,5}\])+$
                      type: string
                    valuesKey:
                      maxLength: 253
                      pattern: ^[\-._a-zA-Z0-9]+$
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
            required:
            - interval
            type: object
            x-kubernetes-validations:
            - message: either chart or chartRef must be set
              rule: (has(self.chart) && !has(self.chartRef)) || (!has(self.chart)
                && has(self.chartRef))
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
              failures:
                format: int64
                type: integer
              helmChart:
                type: string
              history:
                items:
                  properties:
                    action:
                      type: string
                    apiVersion:
                      type: string
                    appVersion:
                      type: string
                    chartName:
                      type: string
                    chartVersion:
                      type: string
                    configDigest:
                      type: string
                    deleted:
                      format: date-time
                      type: string
                    digest:
                      type: string
                    firstDeployed:
                      format: date-time
                      type: string
                    lastDeployed:
                      format: date-time
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    ociDigest:
                      type: string
                    status:
                      type: string
                    testHooks:
                      additionalProperties:
                        properties:
                          lastCompleted:
                            format: date-time
                            type: string
                          lastStarted:
                            format: date-time
                            type: string
                          phase:
                            type: string
                        type: object
                      type: object
                    version:
                      type: integer
                  required:
                  - chartName
                  - chartVersion
                  - configDigest
                  - digest
                  - firstDeployed
                  - lastDeployed
                  - name
                  - namespace
                  - status
                  - version
                  type: object
                type: array
              installFailures:
                format: int64
                type: integer
              lastAppliedRevision:
                type: string
              lastAttemptedConfigDigest:
                type: string
              lastAttemptedGeneration:
                format: int64
                type: integer
              lastAttemptedReleaseAction:
                enum:
                - install
                - upgrade
                type: string
              lastAttemptedRevision:
                type: string
              lastAttemptedRevisionDigest:
                type: string
              lastAttemptedValuesChecksum:
                type: string
              lastHandledForceAt:
                type: string
              lastHandledReconcileAt:
                type: string
              lastHandledResetAt:
                type: string
              lastReleaseRevision:
                type: integer
              observedGeneration:
                format: int64
                type: integer
              observedPostRenderersDigest:
                type: string
              storageNamespace:
                maxLength: 63
                minLength: 1
                type: string
              upgradeFailures:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: false
