// Package fluxgate carries the component catalogue into the binary. It sits at
// the module root because go:embed cannot reach a parent directory.
package fluxgate

import "embed"

// Components holds the components directory.
//
//go:embed components
var Components embed.FS
