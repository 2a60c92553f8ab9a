- id: fluxgate
  name: fluxgate
  description: Check a Flux repo, without the API server's dry run.
  language: golang
  entry: fluxgate verify --static
  # Any file can be an input, and so can the removal of one.
  always_run: true
  pass_filenames: false
- id: fluxgate-system
  name: fluxgate
  description: The same, with the fluxgate that is on PATH, so that nothing is compiled.
  language: system
  entry: fluxgate verify --static
  always_run: true
  pass_filenames: false
