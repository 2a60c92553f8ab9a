// Package repotest holds only tests: those of the Flux repo at the module's root.
//
// After a deliberate change to a cluster or a component, refresh the golden builds
// and the umbrella's generated policy, and read the diff:
//
//	go test ./verify/internal/repotest -update
package repotest
