#!/bin/sh
# Installs the release of fluxgate that the action is called from. Where there is none, it says what to build.
set -eu
bin=$RUNNER_TEMP/fluxgate-bin
mkdir -p "$bin"
echo "$bin" >> "$GITHUB_PATH"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

os=$(echo "$RUNNER_OS" | sed 's/Linux/linux/; s/macOS/darwin/')
arch=$(echo "$RUNNER_ARCH" | sed 's/X64/amd64/; s/ARM64/arm64/')
archive=fluxgate_${ACTION_REF}_${os}_$arch.tar.gz
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF

fail() {
  echo "fluxgate: $1" >&2
  exit 1
}

# fetch succeeds if the file is there, and fails if the release lacks it. Any other answer ends the script.
fetch() {
  code=$(curl --silent --show-error --location --globoff --retry 2 --connect-timeout 20 --max-time 300 \
    --output "$work/$1" --write-out '%{http_code}' -- "$release/$1") || fail "cannot download $release/$1"
  case $code in
    200) return 0 ;;
    404) return 1 ;;
    *) fail "cannot download $release/$1: the server answered $code" ;;
  esac
}

sha256() {
  if [ "$os" = darwin ]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

wanted=
if [ -n "$ACTION_REPOSITORY" ] && [ -n "$ACTION_REF" ] && fetch checksums.txt; then
  wanted=$(archive=$archive awk '$2 == ENVIRON["archive"] { print $1 }' "$work/checksums.txt")
fi
if [ -n "$wanted" ]; then
  fetch "$archive" || fail "the release lists $archive in checksums.txt, and does not have it"
  [ "$(sha256 < "$work/$archive")" = "$wanted" ] || fail "$archive does not match its checksum in checksums.txt"
  tar -xzf "$work/$archive" -C "$bin" fluxgate
  exit
fi

echo "This version of the action has no release archive for $os/$arch, so fluxgate is built, or taken from the cache."
cd "$GITHUB_ACTION_PATH"
{
  echo "source=$(find go.mod go.sum Makefile embed.go components verify -type f | LC_ALL=C sort | git hash-object --stdin-paths | sha256)"
  echo "go=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)"
} >> "$GITHUB_OUTPUT"
