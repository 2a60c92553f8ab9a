VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= $(shell go env GOOS)/$(shell go env GOARCH)
SHARED ?= ../shared
GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.13.2

# One set of flags for every target, so that Kubernetes is compiled once.
export CGO_ENABLED := 0
# The binary is stripped, so debug information would be made for nothing. There are enough packages to give each one thread.
COMPILE := -dwarf=false -c=1
# These are most of the code and little of a run, so they are not worth the time that inlining takes.
NOT_INLINED := $(addprefix k8s.io/,api apiserver client-go cloud-provider kube-aggregator kubernetes) go.etcd.io go.opentelemetry.io google.golang.org
export GOFLAGS += -trimpath '-gcflags=all=$(COMPILE)' $(foreach module,$(NOT_INLINED),'-gcflags=$(module)/...=$(COMPILE) -l')
# The compiler otherwise spends much of its time collecting garbage. Only the go command gets this.
GO := GOGC=800 go
LDFLAGS := -s -w -X github.com/fluxgate/fluxgate/verify/internal/cli.version=$(VERSION)
MAIN := ./verify/cmd/fluxgate

.PHONY: verify build test test-controllers conformance test-race pull test-shared check-generated lint bench install dist clean

verify: build ## Check this repo; ARGS passes flags
	bin/fluxgate verify $(ARGS)

build: ## Write bin/fluxgate
	@echo "Building bin/fluxgate. The first time, this compiles kube-apiserver: about 5 minutes on two cores."
	@began=$$(date +%s); $(GO) build -ldflags '$(LDFLAGS)' -o bin/fluxgate $(MAIN) && echo "Built in $$(($$(date +%s) - began)) s."

test: ## Run the tests
	@echo "Running the tests: about 10 minutes on two cores, after the first build."
	go test -vet=off -timeout 30m ./...

test-race: ## Run the tests under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -vet=off -timeout 90m ./...

# helm-controller is taken from PATH. The tests that need it say that they skipped where it is absent.
WITH_CONTROLLERS := PATH="$(CURDIR)/bin:$$PATH" go test -vet=off -timeout 60m -parallel 4 -count 1
SCENARIOS ?= .

test-controllers: bin/kustomize-controller ## Rehearse for real, and check that the controllers still do what is recorded for SCENARIOS
	$(WITH_CONTROLLERS) -v -run '^TestRehearse' ./verify/internal/conformance
	FLUXGATE_CONFORMANCE=check $(WITH_CONTROLLERS) -v -run '^TestControllers/$(SCENARIOS)' ./verify/internal/conformance

conformance: bin/kustomize-controller ## Record what the controllers do with SCENARIOS; ONLY=new spares those that are up to date
	FLUXGATE_CONFORMANCE=$(or $(ONLY),record) $(WITH_CONTROLLERS) -v -run '^TestControllers/$(SCENARIOS)' ./verify/internal/conformance

bin/kustomize-controller: tools/go.mod
	go build -C tools -ldflags '-s -w' -o $(CURDIR)/$@ github.com/fluxcd/kustomize-controller

pull: build ## Bring the remote charts into the cache
	bin/fluxgate pull

test-shared: ## Run the tests on outside CRDs and repos, in SHARED
	FLUXGATE_SHARED=$(abspath $(SHARED)) go test -vet=off -timeout 30m -run '^TestShared' $$(grep -rl '^func TestShared' verify | xargs -n1 dirname | sort -u | sed 's|^|./|')

lint: bin/golangci-lint ## Type-check and lint
	$(GO) build ./...
	go vet ./...
	bin/golangci-lint run

check-generated: ## Fail if the Flux CRDs are not what their Go types give
	verify/internal/model/fluxcrds/generate.sh --check

bin/golangci-lint:
	GOBIN=$(CURDIR)/bin $(GO) install $(GOLANGCI_LINT)

bench: build ## Time generated fleets against kustomize and kubectl
	go run ./verify/cmd/bench -fluxgate bin/fluxgate $(ARGS)

install: ## Install into GOBIN
	$(GO) install -ldflags '$(LDFLAGS)' $(MAIN)

dist: ## Write archives and checksums for PLATFORMS into dist
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; \
		GOOS=$$os GOARCH=$$arch $(GO) build -ldflags '$(LDFLAGS)' -o dist/stage/fluxgate $(MAIN); \
		cp LICENSE README.md dist/stage; \
		tar -czf dist/fluxgate_$(VERSION)_$${os}_$$arch.tar.gz -C dist/stage fluxgate LICENSE README.md; \
		rm -r dist/stage; \
	done
	cd dist && { command -v sha256sum >/dev/null && sha256sum *.tar.gz || shasum -a 256 *.tar.gz; } > checksums.txt

clean:
	rm -rf bin dist
