{{/*
rollout-gate.annotation takes a custom resource's spec and gives the annotation to
put on its pod template, by way of whichever field the operator passes on.
*/}}
{{- define "rollout-gate.annotation" -}}
fluxgate/spec-hash: {{ toJson . | sha256sum | quote }}
{{- end }}

{{/*
rollout-gate.job gives the hook Job and its RBAC. It takes a dict:
  chart       the calling chart's context
  annotation  what rollout-gate.annotation gave, through fromYaml
  owner       apiVersion, resource (the plural) and name of the custom resource
  deployment  the name of the Deployment that the operator makes from it
  healthURL   an address that answers 200 when the application is healthy

Include it unconditionally: the retry of a failed install is an upgrade with an
unchanged spec, and must wait all the same.
*/}}
{{- define "rollout-gate.job" -}}
{{- $gate := index .chart.Subcharts "rollout-gate" }}
{{- $namespace := .chart.Release.Namespace }}
{{- $name := printf "%s-rollout" (.deployment | trunc 55 | trimSuffix "-") -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
rules:
  - apiGroups: [{{ dir .owner.apiVersion }}]
    resources: [{{ .owner.resource }}]
    resourceNames: [{{ quote .owner.name }}]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [{{ quote .deployment }}]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ $namespace }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    # A failed Job stays until the next attempt, with its log.
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 0
  activeDeadlineSeconds: {{ add $gate.Values.waitSeconds $gate.Values.startupSeconds }}
  template:
    spec:
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: wait
          image: {{ $gate.Values.image }}
          command:
            - sh
            - -c
            - |
              {{- $gate.Files.Get "wait.sh" | trim | nindent 14 }}
          env:
            - name: OWNER_PATH
              value: /apis/{{ .owner.apiVersion }}/namespaces/{{ $namespace }}/{{ .owner.resource }}/{{ .owner.name }}
            - name: DEPLOYMENT_PATH
              value: /apis/apps/v1/namespaces/{{ $namespace }}/deployments/{{ .deployment }}
            - name: SPEC_HASH
              value: {{ index .annotation "fluxgate/spec-hash" | required "annotation must come from rollout-gate.annotation" | quote }}
            - name: HEALTH_URL
              value: {{ quote .healthURL }}
            - name: WAIT_SECONDS
              value: {{ int $gate.Values.waitSeconds | quote }}
            - name: POLL_SECONDS
              value: {{ int $gate.Values.pollSeconds | quote }}
            - name: CALL_SECONDS
              value: {{ int $gate.Values.callSeconds | quote }}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
            limits:
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
{{- end }}
