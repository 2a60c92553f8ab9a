package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// version is set by the Makefile at link time.
var version = "dev"

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "fluxgate", version)
			return err
		},
	}
}
