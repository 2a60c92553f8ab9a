# A placeholder, which flux bootstrap overwrites.
