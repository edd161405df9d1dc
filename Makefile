VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PACKAGE = drill-tui-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
STAGE = dist/$(PACKAGE)
# -trimpath shares no build cache with an ordinary build; `make dist DIST_FLAGS=` is quicker.
DIST_FLAGS ?= -trimpath
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: dist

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
