apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata:
  name: {{ .Release.Name }}
spec:
  source:
    registry:
      url: {{ .Values.image | quote }}
  storage:
    accessModes: [ReadWriteOnce]
    volumeMode: Filesystem
    resources:
      requests:
        storage: {{ .Values.size }}
    {{- with .Values.global.storageClass }}
    storageClassName: {{ . }}
    {{- end }}
