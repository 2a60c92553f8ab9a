package cli

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// shardReport is a shard's JSON report: an ordinary one, with what merge needs beside it.
type shardReport struct {
	*report.Report
	Partial *engine.Results `json:"partial"`
}

func newMergeCommand() *cobra.Command {
	var output reportFlags
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the JSON reports of all shards of verify into the unsharded report",
		Example: `  fluxgate verify --shard 1/2 --format json > 1.json
  fluxgate verify --shard 2/2 --format json > 2.json
  fluxgate merge 1.json 2.json --strict`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := report.CheckFormat(output.format); err != nil {
				return err
			}
			var shards []*engine.Results
			for _, file := range files {
				shard, err := readShard(file)
				if err != nil {
					return err
				}
				shards = append(shards, shard)
			}
			merged, err := engine.Merge(shards)
			if err != nil {
				return err
			}
			joined, err := merged.Report()
			if err != nil {
				return err
			}
			return output.print(cmd.OutOrStdout(), "", joined)
		},
	}
	output.register(cmd)
	return cmd
}

func readShard(file string) (*engine.Results, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	shard := struct {
		shardReport
		Changes json.RawMessage `json:"changes"`
	}{shardReport: shardReport{Report: &report.Report{}}}
	switch err := json.Unmarshal(yamlfile.ToUTF8(content), &shard); {
	case err != nil:
		return nil, fmt.Errorf("%s is not a whole JSON report; its shard may have failed: %w", file, err)
	case shard.Version > report.Version:
		return nil, fmt.Errorf("%s is a report of version %d, from a newer fluxgate", file, shard.Version)
	case shard.Changes != nil:
		return nil, fmt.Errorf("%s is a report of diff, and merge joins only those of verify: let each shard of diff report by itself, or run diff without --shard", file)
	case shard.Partial == nil || shard.Partial.Shard.Index < 1 || shard.Partial.Shard.Index > shard.Partial.Shard.Count:
		return nil, fmt.Errorf("%s was not written by verify --shard I/N --format json", file)
	}
	return shard.Partial, nil
}
