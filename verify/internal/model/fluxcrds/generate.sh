#!/bin/sh
# Regenerates crds/ from Flux's api modules. With --check, fails if crds/ is not current.
# It works in a throwaway module, so that controller-gen stays out of the project's go.mod.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
required() { (cd "$here" && go list -m -f '{{.Path}}@{{.Version}}' "$1"); }

generator=sigs.k8s.io/controller-tools@v0.23.0
apis="
$(required github.com/fluxcd/helm-controller/api)
$(required github.com/fluxcd/kustomize-controller/api)
$(required github.com/fluxcd/source-controller/api)
github.com/fluxcd/notification-controller/api@v1.9.4
github.com/fluxcd/image-reflector-controller/api@v1.2.5
github.com/fluxcd/image-automation-controller/api@v1.2.5
github.com/fluxcd/source-watcher/api/v2@v2.2.4"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GOWORK=off GOFLAGS="${GOFLAGS:-} -mod=mod"

# The generator builds on the project's versions, to share its build cache.
mkdir "$work/tool" && cd "$work/tool"
cp "$here/../../../../go.mod" "$here/../../../../go.sum" .
go mod edit -require "$generator"
go build -o "$work/controller-gen" "${generator%@*}/cmd/controller-gen"

# The apis resolve by themselves, as in Flux's release: newer shared types would add fields that it lacks.
mkdir "$work/apis" && cd "$work/apis"
go mod init apis 2>/dev/null
paths=
for api in $apis; do
	copy=$work/src/$(echo "$api" | tr '/@' '__')
	go mod download "$api"
	mkdir -p "$work/src"
	cp -R "$(go list -m -f '{{.Dir}}' "$api")" "$copy"
	chmod -R u+w "$copy"
	# Versions that Flux has dropped are still in the source, and older clusters still serve them.
	for file in "$copy"/*/*_types.go; do
		sed '/+kubebuilder:skipversion/d' "$file" >"$work/edited" && mv "$work/edited" "$file"
	done
	go mod edit -require "$api" -replace "${api%@*}=$copy"
	paths="$paths paths=${api%@*}/..."
done
# shellcheck disable=SC2086
"$work/controller-gen" crd:crdVersions=v1,maxDescLen=0 $paths output:crd:dir="$work/crds"

if [ "${1:-}" = --check ]; then
	diff -ru "$here/crds" "$work/crds" || { echo "The Flux CRDs are out of date: run $0" >&2; exit 1; }
else
	rm -rf "$here/crds" && mv "$work/crds" "$here/crds"
fi
