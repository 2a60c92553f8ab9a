# Brings clusters/e2e up on kind, with the real operators. This workflow has not been run yet.
name: e2e

on:
  workflow_dispatch:
  schedule:
    - cron: 0 3 * * 1

permissions:
  contents: read

jobs:
  e2e:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version: "1.26"
          check-latest: true
      - run: make build
      # The runner's image has kind and kubectl.
      - run: kind create cluster --wait 5m
      - name: Install the Flux release and settings that are in Git
        run: |
          dir=clusters/e2e/flux-system
          version=$(sed -n 's/^# Flux Version: v//p' "$dir/gotk-components.yaml")
          (
            cd "$RUNNER_TEMP"
            for file in linux_amd64.tar.gz checksums.txt; do
              curl -fsSLO "https://github.com/fluxcd/flux2/releases/download/v$version/flux_${version}_$file"
            done
            sha256sum --check --ignore-missing "flux_${version}_checksums.txt"
            tar -xzf "flux_${version}_linux_amd64.tar.gz"
          )
          "$RUNNER_TEMP/flux" install --export > "$dir/gotk-components.yaml"
          : > "$dir/gotk-sync.yaml"
          kubectl apply --server-side --kustomize "$dir"
          kubectl wait deployment --all --namespace flux-system --for condition=Available --timeout 5m
      - name: Point Flux at this commit
        env:
          TOKEN: ${{ github.token }}
        run: |
          "$RUNNER_TEMP/flux" create source git flux-system --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --branch "$GITHUB_REF_NAME" --commit "$GITHUB_SHA" --username git --password "$TOKEN"
          "$RUNNER_TEMP/flux" create kustomization flux-system --source flux-system --path clusters/e2e --prune
      - run: bin/fluxgate status --wait 45m --bundle bundle.tgz
      - if: failure()
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: bundle
          path: bundle.tgz
