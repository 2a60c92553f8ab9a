# What differs from one site to the next.
apiVersion: v1
kind: ConfigMap
metadata:
  name: site
  namespace: flux-system
  labels:
    reconcile.fluxcd.io/watch: Enabled
data:
  # The directory under overlays/ that chooses and sizes the releases.
  OVERLAY: production
  # Alertmanager posts every alert here.
  ALERT_WEBHOOK_URL: https://alerts.example.com/production
  # Hosts are NAME.DOMAIN.
  DOMAIN: example.com
  # LINSTOR makes this class, and every volume uses it. It cannot change once volumes exist.
  STORAGE_CLASS: replicated
  # An S3 store outside the cluster.
  BACKUP_ENDPOINT: https://s3.example.com
  BACKUP_BUCKET: production-backups
