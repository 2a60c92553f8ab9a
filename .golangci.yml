version: "2"
run:
  timeout: 40m
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, nilerr, bodyclose]
  settings:
    errcheck:
      # Reports are built in memory or written to the terminal; the final write is the one that is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
