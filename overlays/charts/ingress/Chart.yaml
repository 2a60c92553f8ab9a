apiVersion: v2
name: ingress
description: The cluster's Gateway on Envoy Gateway, with its certificate, scraping and alerts
version: 0.2.0
