# The domain under which the tenant's hosts live. Required.
apex: ""
issuer: letsencrypt-stage
