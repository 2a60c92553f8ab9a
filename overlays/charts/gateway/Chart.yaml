apiVersion: v2
name: gateway
description: A Cozystack TenantGateway
version: 0.2.0
