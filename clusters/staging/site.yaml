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
  OVERLAY: staging
  # Alertmanager posts every alert here.
  ALERT_WEBHOOK_URL: https://alerts.example.com/staging
  # Hosts are NAME.DOMAIN.
  DOMAIN: staging.example.com
  # LINSTOR makes this class, and every volume uses it. It cannot change once volumes exist.
  STORAGE_CLASS: replicated
