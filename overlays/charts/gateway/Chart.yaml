apiVersion: v2
name: gateway
description: A Cozystack TenantGateway
version: 0.1.0
