GO ?= go
GOLANGCI_LINT ?= $(shell command -v golangci-lint || echo "$$($(GO) env GOPATH)/bin/golangci-lint")

.PHONY: run build test format lint bench dist postgres

# Make today and the days ahead, and show them. A server of your own needs no local Postgres.
run: build $(if $(DATABASE_URL),,postgres)
	bin/gridpress fill

build:
	$(GO) build -o bin/ ./cmd/gridpress

# Vetting is part of lint.
test: postgres
	$(GO) test -vet=off ./...

format:
	"$(GOLANGCI_LINT)" fmt
	npm run --silent format

# Cached findings hold the paths of the checkout that made them, so checkouts cannot share a cache.
lint:
	GOLANGCI_LINT_CACHE="$(CURDIR)/bin/.lint-cache" "$(GOLANGCI_LINT)" run

bench:
	$(GO) run ./internal/dev/bench

# Archives and Debian packages, in dist/. VERSION and TARGETS override what the script chooses.
dist:
	GO="$(GO)" .ci/dist

# Install Postgres if gridpress finds none.
postgres:
	@install=$$($(GO) run ./internal/localpg/missing) || exit 1; \
	if [ -n "$$install" ]; then \
		echo "Postgres is not installed. Running: $$install" >&2; \
		DEBIAN_FRONTEND=noninteractive sh -c "$$install"; \
	fi
