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

runs:
  using: composite
  steps:
    - id: source
      name: Identify this version of fluxgate
      shell: sh
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum Makefile embed.go components verify -type f | LC_ALL=C sort | tr '\n' '\0' | xargs -0 git hash-object -- | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/fluxgate-bin" >> "$GITHUB_PATH"
    - id: cache
      uses: actions/cache@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6
      with:
        path: ${{ runner.temp }}/fluxgate-bin
        key: fluxgate-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - if: steps.cache.outputs.cache-hit != 'true'
      name: Build fluxgate
      shell: sh
      run: GOBIN="$RUNNER_TEMP/fluxgate-bin" make -C "$GITHUB_ACTION_PATH" install
    - name: Verify
      shell: sh
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_PULL: ${{ inputs.pull }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        set -f
        # shellcheck disable=SC2086 # Split into words, and nothing more.
        set -- "--pull=$INPUT_PULL" "--strict=$INPUT_STRICT" $INPUT_ARGS
        status=0
        fluxgate verify --format github "$@" -- "$INPUT_PATH" || status=$?
        if [ -n "$INPUT_BASE" ] && [ "$status" -le 1 ]; then
          fluxgate diff "--base=$INPUT_BASE" --format markdown "$@" -- "$INPUT_PATH" >> "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        exit "$status"
