# The share of requests that may fail with a 5xx status before the alert fires.
errorRatio: 0.05
