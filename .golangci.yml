version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    errcheck:
      exclude-functions:
        # The Tick or Send that is running the hook reports the same error.
        - (*github.com/wits-go/wits/core.Context).Send
        - (*github.com/wits-go/wits/core.Context).SendAfter
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable:
        # Results are exact to the bit, and tests say so.
        - float-compare

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
