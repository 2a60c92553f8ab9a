// Package conformance holds small repos, what Flux's real controllers did with each, and the tests that hold
// verify, diff and plan to that. docs/rehearse.md says how to write and record one.
package conformance
