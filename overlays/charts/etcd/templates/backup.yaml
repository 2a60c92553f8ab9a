{{- define "etcd.store" -}}
endpoint: {{ .Values.global.backup.endpoint }}
bucket: {{ .Values.global.backup.bucket }}
forcePathStyle: true
credentialsSecretRef:
  name: backup-credentials
{{- end }}

{{- /* The operator has no schedule, so a CronJob asks it for each snapshot. */}}
{{- if .Values.global.backup.bucket }}
{{- $name := print .Release.Name "-backup" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
data:
  snapshot.yaml: |
    apiVersion: etcd-operator.cozystack.io/v1alpha2
    kind: EtcdSnapshot
    metadata:
      generateName: {{ .Release.Name }}-
    spec:
      clusterRef:
        name: {{ .Release.Name }}
      destination:
        s3:
          {{- include "etcd.store" . | nindent 10 }}
          key: {{ .Release.Namespace }}
---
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
  - apiGroups: [etcd-operator.cozystack.io]
    resources: [etcdsnapshots]
    verbs: [create]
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
    namespace: {{ .Release.Namespace }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ $name }}
spec:
  schedule: {{ quote .Values.backup.schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          serviceAccountName: {{ $name }}
          restartPolicy: OnFailure
          containers:
            - name: kubectl
              image: registry.k8s.io/kubectl:{{ .Values.backup.kubectlVersion }}
              args: [create, --filename=/backup/snapshot.yaml]
              volumeMounts:
                - name: backup
                  mountPath: /backup
              securityContext:
                runAsNonRoot: true
                runAsUser: 65534
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
          volumes:
            - name: backup
              configMap:
                name: {{ $name }}
{{- end }}
