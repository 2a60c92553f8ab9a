// Package ruleid spells the id of each rule once, for package rules, which describes it, and for the stage that raises it.
// An id never changes.
package ruleid
