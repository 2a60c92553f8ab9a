name: fluxgate
description: Prove before merge that a Flux repo applies, and that its Ready is true

inputs:
  path:
    description: The root of the Flux repo.
    default: .
  pull:
    description: Fetch remote charts and sources first (true or false). Without them they are unchecked.
    default: "true"
  strict:
    description: Fail on warnings too (true or false).
    default: "false"
  base:
    description: A Git revision in the checkout. When set, what merging would do goes into the job summary.
    default: ""
  args:
    description: More flags for verify and diff, separated by white space. No shell reads them, so quotes are not special.
    default: ""
  allow-delete:
    description: Objects whose deletion is meant, as Kind/namespace/name with * for any text, separated by white space.
    default: ""
  cache:
    description: Keep pulled charts and results between runs (true or false). Pull requests from forks can read that cache.
    default: "true"

runs:
  using: composite
  steps:
    - id: download
      name: Download fluxgate
      shell: sh
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: sh "$GITHUB_ACTION_PATH/action/download.sh"

    # These four run only where there is no release, as for a commit or a branch.
    - id: built
      if: steps.download.outputs.source != ''
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6
      with:
        path: ${{ runner.temp }}/fluxgate-bin
        key: fluxgate-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.source }}
    - if: steps.download.outputs.source != '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: ${{ steps.download.outputs.go }}
        check-latest: true
        cache: false
    - if: steps.download.outputs.source != '' && steps.built.outputs.cache-hit != 'true'
      name: Build fluxgate
      shell: sh
      run: GOBIN="$RUNNER_TEMP/fluxgate-bin" make -C "$GITHUB_ACTION_PATH" install
    # Saved at once: actions/cache would save it only if the whole job passed.
    - if: steps.download.outputs.source != '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6
      with:
        path: ${{ runner.temp }}/fluxgate-bin
        key: ${{ steps.built.outputs.cache-primary-key }}

    - id: results
      if: inputs.cache == 'true'
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6
      with:
        path: ${{ runner.temp }}/fluxgate-cache
        key: fluxgate-results-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ github.sha }}
        restore-keys: fluxgate-results-${{ runner.os }}-${{ runner.arch }}-
    - name: Verify
      shell: sh
      env:
        FLUXGATE_CACHE_DIR: ${{ runner.temp }}/fluxgate-cache
        INPUT_PATH: ${{ inputs.path }}
        INPUT_PULL: ${{ inputs.pull }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_ALLOW_DELETE: ${{ inputs.allow-delete }}
      run: |
        echo "FLUXGATE_CACHE_DIR=$FLUXGATE_CACHE_DIR" >> "$GITHUB_ENV"
        sh "$GITHUB_ACTION_PATH/action/verify.sh"
    - if: ${{ !cancelled() && steps.results.outcome == 'success' && steps.results.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6
      with:
        path: ${{ runner.temp }}/fluxgate-cache
        key: ${{ steps.results.outputs.cache-primary-key }}
