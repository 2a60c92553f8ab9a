# A placeholder, which flux bootstrap overwrites. Pass it this release with --version.
# Flux Version: v2.9.4
