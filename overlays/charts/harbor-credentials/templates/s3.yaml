{{- $missing := "merge the BucketAccess Secret's BucketInfo into the values with valuesFrom" }}
{{- $s3 := .Values.spec.secretS3 -}}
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
