apiVersion: v2
name: bucket
description: An S3 bucket and its credentials, through COSI
version: 0.2.0
