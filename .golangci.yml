version: "2"

run:
  tests: true
  allow-parallel-runners: true
  build-tags: [bench]

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way: cmd → ui → model → {ledger, graph, runner} → internal.
    depguard:
      rules:
        bubbletea:
          files: ["$all", "!${base-path}/ui/**"]
          deny:
            - {pkg: charm.land/bubbletea, desc: only ui imports Bubble Tea}
            - {pkg: charm.land/bubbles, desc: only ui imports Bubble Tea}
        below-the-front-ends:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/ui/**"]
          deny:
            - {pkg: github.com/drill-tui/drill-tui/ui, desc: only cmd imports ui}
            - {pkg: github.com/drill-tui/drill-tui/themes, desc: only front ends import themes}
        below-model:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/ui/**", "!${base-path}/model/**"]
          deny:
            - {pkg: github.com/drill-tui/drill-tui/model, desc: only front ends import model}
            - {pkg: github.com/drill-tui/drill-tui/ledger$, desc: "ledger, graph and runner meet only in model"}
            - {pkg: github.com/drill-tui/drill-tui/graph$, desc: "ledger, graph and runner meet only in model"}
            - {pkg: github.com/drill-tui/drill-tui/runner$, desc: "ledger, graph and runner meet only in model"}
        model-children:
          files: ["${base-path}/model/internal/**"]
          deny:
            - {pkg: github.com/drill-tui/drill-tui/model$, desc: no sub-package imports its parent}
        ui-children:
          files: ["${base-path}/ui/internal/**"]
          deny:
            - {pkg: github.com/drill-tui/drill-tui/ui$, desc: no sub-package imports its parent}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
