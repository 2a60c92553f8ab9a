version: "2"
run:
  timeout: 40m
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, nilerr, bodyclose]
  settings:
    staticcheck:
      # The defaults, less QF1008: found.Position.String() says more than found.String().
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
    errcheck:
      # Reports are built in memory or written to the terminal; the final write is the one that is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
