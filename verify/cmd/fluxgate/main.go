// Command fluxgate verifies a Flux repo before merge.
package main

import (
	"os"

	"github.com/fluxgate/fluxgate/verify/internal/cli"
)

func main() { os.Exit(cli.Main()) }
