{{- $name := .Values.name | default .Release.Name -}}
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketClaim
metadata:
  name: {{ $name }}
spec:
  bucketClassName: {{ .Values.class }}
  protocols: [S3]
---
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketAccess
metadata:
  name: {{ $name }}
spec:
  bucketClaimName: {{ $name }}
  bucketAccessClassName: {{ .Values.class }}
  credentialsSecretName: {{ $name }}
  protocol: S3
