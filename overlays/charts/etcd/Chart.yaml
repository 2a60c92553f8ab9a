apiVersion: v2
name: etcd
description: An etcd cluster and its scrape configuration
version: 0.1.0
