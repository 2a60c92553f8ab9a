package pull

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

const (
	ociScheme      = "oci://"
	chartMediaType = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

// fetchOCI saves a chart's layer, or unpacks an artifact's. The registry client checks each blob against its digest.
func fetchOCI(ctx context.Context, entry *lock.Entry, to string) error {
	location, isOCI := strings.CutPrefix(entry.Location(), ociScheme)
	var naming []name.Option
	if entry.Insecure {
		naming = append(naming, name.Insecure)
	}
	repository, err := name.NewRepository(location, naming...)
	if err != nil || !isOCI {
		return errors.New("the address must be oci://HOST/PATH, with no tag")
	}
	client, err := remote.NewPuller(remote.WithAuthFromKeychain(registryLogins()), remote.WithUserAgent("fluxgate"),
		remote.WithTransport(busyGuard{remote.DefaultTransport}), remote.WithPlatform(thisMachine))
	if err != nil {
		return err
	}
	if entry.Kind == lock.Controller {
		return explainRefusal(registry{client, repository}.saveProgram(ctx, entry, to), repository)
	}
	archive := to
	if entry.Kind.IsTree() {
		archive = to + "-layer"
	}
	if err := (registry{client, repository}).saveLayer(ctx, entry, archive); err != nil {
		return explainRefusal(err, repository)
	}
	if !entry.Kind.IsTree() {
		return nil
	}
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	stream, err := gzip.NewReader(file)
	if err != nil {
		return errors.New("the layer is not a gzipped tar archive; set spec.layerSelector.mediaType to choose another")
	}
	return unpack(stream, to, newBudget())
}

type registry struct {
	client     *remote.Puller
	repository name.Repository
}

func (r registry) image(ctx context.Context, entry *lock.Entry) (v1.Image, error) {
	reference, err := r.reference(ctx, entry)
	if err != nil {
		return nil, err
	}
	descriptor, err := r.client.Get(ctx, reference)
	if err != nil {
		return nil, err
	}
	entry.Revision = descriptor.Digest.String()
	return descriptor.Image()
}

func (r registry) saveLayer(ctx context.Context, entry *lock.Entry, to string) error {
	image, err := r.image(ctx, entry)
	if err != nil {
		return err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return err
	}
	mediaType := entry.MediaType
	if entry.Kind == lock.Chart {
		mediaType = chartMediaType
	}
	for _, described := range manifest.Layers {
		// Early versions of Helm pushed charts under the plain type.
		isOldChart := entry.Kind == lock.Chart && described.MediaType == "application/tar+gzip"
		if mediaType != "" && string(described.MediaType) != mediaType && !isOldChart {
			continue
		}
		// By digest from this registry, never from the URLs that a manifest may list.
		layer, err := r.client.Layer(ctx, r.repository.Digest(described.Digest.String()))
		if err != nil {
			return err
		}
		blob, err := layer.Compressed()
		if err != nil {
			return err
		}
		return errors.Join(save(blob, to), blob.Close())
	}
	return fmt.Errorf("the artifact has no layer of type %s", cmp.Or(mediaType, "any"))
}

// reference resolves the entry to a tag or a digest. A tag cannot hold the plus sign of a version, so Helm writes an underscore.
func (r registry) reference(ctx context.Context, entry *lock.Entry) (name.Reference, error) {
	if digest := cmp.Or(entry.Revision, entry.Pin); digest != "" {
		return r.repository.Digest(digest), nil
	}
	switch {
	case entry.Version != "":
	case entry.Tag != "":
		entry.Version = entry.Tag
	case entry.Kind == lock.Chart && lock.IsVersion(entry.Range):
		entry.Version = entry.Range
	default:
		filter, err := regexp.Compile(entry.Filter)
		if err != nil {
			return nil, fmt.Errorf("semverFilter: %w", err)
		}
		tags, err := r.client.List(ctx, r.repository)
		if err != nil {
			return nil, err
		}
		tags = slices.DeleteFunc(tags, func(tag string) bool { return !filter.MatchString(tag) })
		for i := range tags {
			if entry.Kind == lock.Chart || entry.MediaType == chartMediaType {
				tags[i] = strings.ReplaceAll(tags[i], "_", "+")
			}
		}
		if entry.Version, err = choose(tags, entry.Range); err != nil {
			return nil, err
		}
	}
	return r.repository.Tag(strings.ReplaceAll(entry.Version, "+", "_")), nil
}

func explainRefusal(err error, repository name.Repository) error {
	refusal, ok := errors.AsType[*transport.Error](err)
	switch {
	case ok && (refusal.StatusCode == http.StatusUnauthorized || refusal.StatusCode == http.StatusForbidden):
		host := repository.RegistryStr()
		return fmt.Errorf("the registry refused access; check the address, or log in with `helm registry login %s` or `docker login %s`", host, host)
	case ok && refusal.StatusCode == http.StatusNotFound:
		return errors.New("the registry has no such repository or version")
	default:
		return err
	}
}
