{{- $missing := "merge the BucketAccess Secret's BucketInfo into the values with valuesFrom" }}
{{- $s3 := .Values.spec.secretS3 }}
{{- $seed := .Values.seed | default $s3.accessSecretKey | required $missing }}
{{- $registryPassword := print $seed "/registry" | sha256sum | trunc 32 -}}
apiVersion: v1
kind: Secret
metadata:
  name: harbor-s3
stringData:
  REGISTRY_STORAGE_S3_ACCESSKEY: {{ required $missing $s3.accessKeyID | quote }}
  REGISTRY_STORAGE_S3_SECRETKEY: {{ required $missing $s3.accessSecretKey | quote }}
  REGISTRY_STORAGE_S3_BUCKET: {{ required $missing .Values.spec.bucketName | quote }}
  REGISTRY_STORAGE_S3_REGIONENDPOINT: {{ required $missing $s3.endpoint | quote }}
  REGISTRY_STORAGE_S3_REGION: {{ $s3.region | default "us-east-1" | quote }}
---
apiVersion: v1
kind: Secret
metadata:
  name: harbor-keys
stringData:
  HARBOR_ADMIN_PASSWORD: {{ print $seed "/admin" | sha256sum | trunc 32 | quote }}
  # Harbor requires exactly 16 characters.
  secretKey: {{ print $seed "/encryption" | sha256sum | trunc 16 | quote }}
---
apiVersion: v1
kind: Secret
metadata:
  name: harbor-registry-login
stringData:
  REGISTRY_PASSWD: {{ $registryPassword | quote }}
  REGISTRY_HTPASSWD: {{ htpasswd "harbor_registry_user" $registryPassword | quote }}
