---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/substitute: disabled
  name: imageupdateautomations.image.toolkit.fluxcd.io
spec:
  group: image.toolkit.fluxcd.io
  names:
    categories:
    - all
    - fluxcd
    - fluxcd-images
    kind: ImageUpdateAutomation
    listKind: ImageUpdateAutomationList
    plural: imageupdateautomations
    shortNames:
    - iua
    - imgupd
    - imgauto
    singular: imageupdateautomation
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Status
      type: string
    - jsonPath: .status.lastAutomationRunTime
      name: Last run
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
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
              git:
                properties:
                  checkout:
                    properties:
                      ref:
                        properties:
                          branch:
                            type: string
                          commit:
                            type: string
                          name:
                            type: string
                          semver:
                            type: string
                          tag:
                            type: string
                        type: object
                    required:
                    - ref
                    type: object
                  commit:
                    properties:
                      author:
                        properties:
                          email:
                            type: string
                          name:
                            type: string
                        required:
                        - email
                        type: object
                      messageTemplate:
                        type: string
                      messageTemplateValues:
                        additionalProperties:
                          type: string
                        type: object
                      signingKey:
                        properties:
                          secretRef:
                            properties:
                              name:
                                type: string
                            required:
                            - name
                            type: object
                          type:
                            enum:
                            - gpg
                            - ssh
                            type: string
                        required:
                        - secretRef
                        type: object
                    required:
                    - author
                    type: object
                  push:
                    properties:
                      branch:
                        type: string
                      options:
                        additionalProperties:
                          type: string
                        type: object
                      refspec:
                        pattern: ^$|^[^+:]
                        type: string
                    type: object
                required:
                - commit
                type: object
              interval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              policySelector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    default: GitRepository
                    enum:
                    - GitRepository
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
              update:
                default:
                  strategy: Setters
                properties:
                  path:
                    type: string
                  strategy:
                    default: Setters
                    enum:
                    - Setters
                    type: string
                type: object
            required:
            - interval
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
              lastAutomationRunTime:
                format: date-time
                type: string
              lastHandledReconcileAt:
                type: string
              lastPushCommit:
                type: string
              lastPushTime:
                format: date-time
                type: string
              observedGeneration:
                format: int64
                type: integer
              observedPolicies:
                additionalProperties:
                  properties:
                    digest:
                      type: string
                    name:
                      type: string
                    tag:
                      type: string
                  required:
                  - name
                  - tag
                  type: object
                type: object
              observedSourceRevision:
                type: string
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
              git:
                properties:
                  checkout:
                    properties:
                      ref:
                        properties:
                          branch:
                            type: string
                          commit:
                            type: string
                          name:
                            type: string
                          semver:
                            type: string
                          tag:
                            type: string
                        type: object
                    required:
                    - ref
                    type: object
                  commit:
                    properties:
                      author:
                        properties:
                          email:
                            type: string
                          name:
                            type: string
                        required:
                        - email
                        type: object
                      messageTemplate:
                        type: string
                      signingKey:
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
                    required:
                    - author
                    type: object
                  push:
                    properties:
                      branch:
                        type: string
                      options:
                        additionalProperties:
                          type: string
                        type: object
                      refspec:
                        type: string
                    type: object
                required:
                - commit
                type: object
              interval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    default: GitRepository
                    enum:
                    - GitRepository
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
              update:
                default:
                  strategy: Setters
                properties:
                  path:
                    type: string
                  strategy:
                    default: Setters
                    enum:
                    - Setters
                    type: string
                required:
                - strategy
                type: object
            required:
            - interval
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
              lastAutomationRunTime:
                format: date-time
                type: string
              lastHandledReconcileAt:
                type: string
              lastPushCommit:
                type: string
              lastPushTime:
                format: date-time
                type: string
              observedGeneration:
                format: int64
                type: integer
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
              git:
                properties:
                  checkout:
                    properties:
                      ref:
                        properties:
                          branch:
                            type: string
                          commit:
                            type: string
                          name:
                            type: string
                          semver:
                            type: string
                          tag:
                            type: string
                        type: object
                    required:
                    - ref
                    type: object
                  commit:
                    properties:
                      author:
                        properties:
                          email:
                            type: string
                          name:
                            type: string
                        required:
                        - email
                        type: object
                      messageTemplate:
                        type: string
                      messageTemplateValues:
                        additionalProperties:
                          type: string
                        type: object
                      signingKey:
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
                    required:
                    - author
                    type: object
                  push:
                    properties:
                      branch:
                        type: string
                      options:
                        additionalProperties:
                          type: string
                        type: object
                      refspec:
                        type: string
                    type: object
                required:
                - commit
                type: object
              interval:
                pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                type: string
              policySelector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              sourceRef:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    default: GitRepository
                    enum:
                    - GitRepository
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
              update:
                default:
                  strategy: Setters
                properties:
                  path:
                    type: string
                  strategy:
                    default: Setters
                    enum:
                    - Setters
                    type: string
                type: object
            required:
            - interval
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
              lastAutomationRunTime:
                format: date-time
                type: string
              lastHandledReconcileAt:
                type: string
              lastPushCommit:
                type: string
              lastPushTime:
                format: date-time
                type: string
              observedGeneration:
                format: int64
                type: integer
              observedPolicies:
                additionalProperties:
                  properties:
                    digest:
                      type: string
                    name:
                      type: string
                    tag:
                      type: string
                  required:
                  - name
                  - tag
                  type: object
                type: object
              observedSourceRevision:
                type: string
            type: object
        type: object
    served: true
    storage: false
