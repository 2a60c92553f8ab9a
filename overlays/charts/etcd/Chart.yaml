apiVersion: v2
name: etcd
description: An etcd cluster, its backups and its scrape configuration
version: 0.2.0
