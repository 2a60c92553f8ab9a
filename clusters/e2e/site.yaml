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
  OVERLAY: e2e
  # Alertmanager posts every alert here.
  ALERT_WEBHOOK_URL: https://alerts.example.com/e2e
