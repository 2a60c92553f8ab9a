postgres:
  name: harbor-db
  database: registry
  owner: harbor
bucket:
  name: harbor-bucket
