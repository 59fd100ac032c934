version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 40
    testifylint:
      disable:
        - float-compare # deterministic simulations are compared exactly, on purpose
        - require-error
  exclusions:
    rules:
      - linters: [revive]
        text: "Ram should be RAM" # the verb
    presets:
      - std-error-handling # the command checks its output once, in checkedWriter
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
