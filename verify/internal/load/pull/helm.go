package pull

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// helmRepository holds only what pulling needs of an index, since the large ones run to tens of megabytes.
type helmRepository struct {
	Entries map[string][]indexedChart
	client  *webClient
	base    *url.URL
}

type indexedChart struct {
	Version, Digest, Created string
	URLs                     []string
}

func (c indexedChart) created() time.Time {
	created, _ := time.Parse(time.RFC3339Nano, c.Created)
	return created
}

func (f *fetcher) fetchFromIndex(ctx context.Context, entry *lock.Entry, to string) error {
	open := sync.OnceValues(func() (*helmRepository, error) { return openRepository(ctx, entry.URL, to+"-index") })
	shared, _ := f.indexes.LoadOrStore(entry.URL, &open)
	repository, err := (*shared.(*func() (*helmRepository, error)))()
	if err != nil {
		if isPassing(err) {
			f.indexes.CompareAndDelete(entry.URL, shared)
		}
		return err
	}
	chart, err := repository.find(entry)
	if err != nil {
		return err
	}
	entry.Version = chart.Version
	archive, err := repository.base.Parse(chart.URLs[0])
	if err != nil {
		return fmt.Errorf("the index gives version %s an address that is not a URL", chart.Version)
	}
	if written, _ := url.Parse(chart.URLs[0]); !written.IsAbs() {
		// As in Helm: the query may be a signature that every request needs.
		archive.RawQuery = repository.base.RawQuery
	}
	if archive.Scheme == "oci" {
		location, _, _ := strings.Cut(archive.Path, ":")
		moved := lock.Entry{Address: lock.Address{Kind: lock.Chart, URL: ociScheme + archive.Host + location}, Version: chart.Version}
		return fetchOCI(ctx, &moved, to)
	}
	if err := repository.client.download(ctx, archive.String(), to); err != nil {
		return withLoginHint(err, entry.URL)
	}
	digest, err := lock.Digest(to)
	if listed := "sha256:" + strings.TrimPrefix(strings.ToLower(chart.Digest), "sha256:"); err == nil && chart.Digest != "" && digest != listed {
		return fmt.Errorf("the archive of version %s has the digest %s, but the index lists %s", chart.Version, digest, listed)
	}
	return err
}

func openRepository(ctx context.Context, address, scratch string) (*helmRepository, error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the address of a Helm repository starts with https://, http:// or oci://")
	}
	login, err := helmLoginFor(address)
	if err != nil {
		return nil, err
	}
	repository := &helmRepository{base: base.JoinPath("index.yaml")}
	if repository.client, err = newWebClient(login); err != nil {
		return nil, err
	}
	if err := repository.client.download(ctx, repository.base.String(), scratch); err != nil {
		return nil, withLoginHint(err, address)
	}
	data, err := os.ReadFile(scratch)
	if err != nil {
		return nil, err
	}
	if json.Valid(data) {
		err = json.Unmarshal(data, repository)
	} else {
		err = yaml.Unmarshal(data, repository)
	}
	if err != nil || repository.Entries == nil {
		return nil, fmt.Errorf("%s is not the index of a Helm repository", repository.base)
	}
	return repository, nil
}

func (r *helmRepository) find(entry *lock.Entry) (indexedChart, error) {
	byVersion := map[string]indexedChart{}
	for _, chart := range slices.Backward(r.Entries[entry.Chart]) {
		if len(chart.URLs) > 0 {
			byVersion[chart.Version] = chart
		}
	}
	if len(byVersion) == 0 {
		if nearest := text.Nearest(entry.Chart, slices.Collect(maps.Keys(r.Entries))); nearest != "" {
			return indexedChart{}, fmt.Errorf("the repository has no such chart; did you mean %s?", nearest)
		}
		return indexedChart{}, errors.New("the repository has no such chart")
	}
	if entry.Digest != "" {
		if chart, listed := byVersion[entry.Version]; listed {
			return chart, nil
		}
		return indexedChart{}, fmt.Errorf("the repository no longer lists the locked version %s; run `fluxgate pull --update`", entry.Version)
	}
	if chart, exact := byVersion[entry.Range]; exact {
		return chart, nil
	}
	// source-controller breaks a tie between builds of one version by the time of creation.
	latestFirst := slices.SortedFunc(maps.Keys(byVersion), func(a, b string) int {
		return cmp.Or(byVersion[b].created().Compare(byVersion[a].created()), cmp.Compare(a, b))
	})
	version, err := choose(latestFirst, entry.Range)
	return byVersion[version], err
}

func withLoginHint(err error, repository string) error {
	if status, ok := errors.AsType[*statusError](err); ok && (status.code == http.StatusUnauthorized || status.code == http.StatusForbidden) {
		return fmt.Errorf("%w; log in with `helm repo add NAME %s --username USER`", err, repository)
	}
	return err
}
