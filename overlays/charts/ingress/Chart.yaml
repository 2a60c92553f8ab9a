apiVersion: v2
name: ingress
description: Scraping and alerts for the ingress-nginx controller in the same namespace
version: 0.1.0
