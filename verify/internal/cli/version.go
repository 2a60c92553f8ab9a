package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// version is set by the Makefile at link time.
var version = "dev"

type versionReport struct {
	// Version is that of the report, as in every other command's JSON.
	Version  int    `json:"version"`
	Fluxgate string `json:"fluxgate"`
}

func newVersionCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkTextOrJSON(format); err != nil {
				return err
			}
			if format == "json" {
				return report.WriteJSON(cmd.OutOrStdout(), versionReport{Version: report.Version, Fluxgate: version})
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "fluxgate", version)
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "output format: text or json")
	return cmd
}
