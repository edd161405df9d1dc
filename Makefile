VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PACKAGE = drill-tui-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
STAGE = dist/$(PACKAGE)
# -trimpath shares no build cache with an ordinary build; `make dist DIST_FLAGS=` is quicker.
DIST_FLAGS ?= -trimpath
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

LINT_VERSION = v2.15.0
# Where `make lint` installs its linter, which is no dependency of the module.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/drill-tui-tools
LINT = $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build check test kills race format vet lint docs picture bench dist try-install

build:
	go build -o bin/drill-tui ./cmd/drill-tui

# Everything that CI checks.
check: format vet lint test kills race try-install

test:
	go test ./...

kills:
	go test ./cmd/drill-tui -run TestKillsAtRandomMoments -kills 200

# A program built with the detector sleeps a second at exit, and the tests start thousands.
race:
	GORACE='atexit_sleep_ms=0 halt_on_error=1' go test -race -short -timeout 40m ./...

format:
	@unformatted=$$(gofmt -l $$(go list -f '{{.Dir}}/*.go' ./...)); test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }

vet:
	go vet -tags bench ./...
	go mod tidy -diff

lint: $(LINT)
	$(LINT) run ./...

$(LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# Rewrites the generated parts of the docs, and the golden screens.
docs:
	go test ./cmd/drill-tui/internal/cli -run TestGenerated -update
	go test ./cmd/drill-tui -run TestScreens -update

picture:
	PICTURE=$(CURDIR)/docs/cockpit.svg go test -count=1 ./cmd/drill-tui -run TestPicture

# Needs lazygit, gotestsum, ripgrep, Node.js and OpenSSL as peers, GNU time, and 4 GiB of disk.
bench:
	go test -tags bench -count=1 -timeout 30m -v ./cmd/drill-tui -run 'Speed|Growth|BesideRg' -bench WarmProof -benchtime 20x
	go test -run - -bench Tree ./ui/internal/testtree

# Both ways to install must give a program that runs the demo far from this checkout.
try-install: dist
	@set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	GOBIN=$$away go install ./cmd/drill-tui; \
	(cd dist && $(SHA256) -c SHA256SUMS); tar -C $$away -xzf $(STAGE).tar.gz; \
	for program in drill-tui $(PACKAGE)/bin/drill-tui; do (cd $$away && ./$$program demo --auto >log 2>&1 && grep READY log || { cat log; exit 1; }); done
	@CGO_ENABLED=0 go build -o /dev/null ./cmd/drill-tui 2>&1 | grep -i 'C.compiler'

# An archive for this machine's system, laid out like /usr/local.
dist:
	rm -rf dist
	mkdir -p $(addprefix $(STAGE)/share/,man/man1 bash-completion/completions zsh/site-functions fish/vendor_completions.d doc/drill-tui)
	go build $(DIST_FLAGS) -ldflags '-s -w -X $(shell go list -m)/cmd/drill-tui/internal/cli.release=$(VERSION)' -o $(STAGE)/bin/drill-tui ./cmd/drill-tui
	$(STAGE)/bin/drill-tui man > $(STAGE)/share/man/man1/drill-tui.1
	$(STAGE)/bin/drill-tui completion bash > $(STAGE)/share/bash-completion/completions/drill-tui
	$(STAGE)/bin/drill-tui completion zsh > $(STAGE)/share/zsh/site-functions/_drill-tui
	$(STAGE)/bin/drill-tui completion fish > $(STAGE)/share/fish/vendor_completions.d/drill-tui.fish
	cp -R LICENSE $(wildcard README.md) docs $(STAGE)/share/doc/drill-tui
	tar -C dist -czf $(STAGE).tar.gz $(PACKAGE)
	rm -r $(STAGE)
	cd dist && $(SHA256) $(PACKAGE).tar.gz > SHA256SUMS
