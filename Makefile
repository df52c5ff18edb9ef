VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
GOBUILDFLAGS = -ldflags "-s -w -X almanac/internal/cli.release=$(VERSION)"
ALMANAC = bin/almanac

.PHONY: help site site-full manual bundle install dist test lint format bench $(ALMANAC)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

$(ALMANAC):
	@CGO_ENABLED=0 go build $(GOBUILDFLAGS) -o $@ ./cmd/almanac

site: $(ALMANAC) ## Build the starter site into public/
	$(ALMANAC) build -c content/site.yaml

site-full: $(ALMANAC) ## Fetch what content/upstream/ lacks, then build the full site into public/
	$(ALMANAC) fetch -c content/upstream.yaml || echo "Building from the files that are here."
	$(ALMANAC) build -c content/upstream.yaml

manual: $(ALMANAC) ## Build the manual from docs/ into manual/
	$(ALMANAC) build -c docs/site.yaml -o manual

bundle: $(ALMANAC) ## Write the starter site to almanac.zip; CONFIG=FILE picks another site
	$(ALMANAC) bundle -c $(or $(CONFIG),content/site.yaml) -o almanac.zip

install: ## Install the command into Go's bin folder
	CGO_ENABLED=0 go install $(GOBUILDFLAGS) ./cmd/almanac

dist: ## Write archives and checksums for PLATFORMS into dist/
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=almanac_$(VERSION)_$${os}_$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath $(GOBUILDFLAGS) -o dist/$$name/ ./cmd/almanac; \
		cp LICENSE README.md dist/$$name/; \
		if [ $$os = windows ]; then (cd dist && zip -qrX $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) almanac_* > checksums.txt

test: ## Run the tests; those that lack the corpus or Chromium are skipped
	go test ./...
	@test -d content/upstream/kubernetes && test -d ../shared || echo "Skipped the tests that need the real corpus in content/upstream and ../shared."
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || echo "Skipped the browser tests: there is no chromium on PATH, and CHROMIUM names none."
	@command -v "$${FIREFOX:-firefox-esr}" >/dev/null || echo "Skipped the Firefox test: there is no firefox-esr on PATH, and FIREFOX names none."

lint: node_modules ## Check Go, JavaScript, CSS and the workflow; needs golangci-lint, actionlint and npm
	golangci-lint run
	actionlint
	npx biome check --error-on-warnings
	npx tsc

format: node_modules ## Format Go, JavaScript and CSS
	golangci-lint fmt
	npx biome check --write

bench: $(ALMANAC) node_modules ## Measure beside Hugo and Pagefind; BENCH="-help" lists the options
	go run ./internal/bench -almanac $(ALMANAC) $(BENCH)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
