package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// clusterFlags are the flags of the commands that read a running cluster: kubectl's, and where gates come from.
type clusterFlags struct {
	*genericclioptions.ConfigFlags
	gateDir string
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	flags := &clusterFlags{ConfigFlags: genericclioptions.NewConfigFlags(false)}
	// Nothing about a cluster is cached on disk.
	flags.CacheDir = nil
	*flags.Timeout = live.DefaultTimeout.String()
	flags.AddFlags(cmd.Flags())
	cmd.Flags().Lookup("request-timeout").Usage = "how long to wait for the answer to one request"
	cmd.Flags().StringVar(&flags.gateDir, "gate-dir", "", "use the gates at or below `DIR` in place of the built-in ones for the same kinds")
	return flags
}

// client refuses to go on without a configuration, where kubectl would try localhost:8080.
func (f *clusterFlags) client() (*live.Client, error) {
	loader := f.ToRawKubeConfigLoader()
	config, err := loader.ClientConfig()
	raw, _ := loader.RawConfig()
	if clientcmd.IsEmptyConfig(err) || err == nil && config.Host == clientcmd.ClusterDefaults.Server && *f.APIServer == "" && raw.CurrentContext+*f.Context+*f.ClusterName == "" {
		return nil, errors.New("no cluster to read: give --kubeconfig or --context, or set KUBECONFIG")
	} else if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	return live.New(config)
}

// loadGates returns the built-in catalogue, with the entries of dir unless that is empty.
func loadGates(dir string) (*catalogue.Catalogue, error) {
	if dir == "" {
		return catalogue.Builtin()
	}
	gates, problems, err := catalogue.Load(dir)
	if err == nil && len(problems) > 0 {
		err = fmt.Errorf("%s/%s: %s", dir, problems[0].Position, problems[0].Message)
	}
	return gates, err
}
