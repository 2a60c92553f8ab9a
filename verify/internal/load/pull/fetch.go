package pull

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// maxDownload bounds one archive, manifest or repository index.
const maxDownload = 200 << 20

type fetcher struct {
	store   lock.Store
	timeout time.Duration
	// indexes holds each Helm repository's index, which many charts share.
	indexes sync.Map
}

func newFetcher(store lock.Store, timeout time.Duration) *fetcher {
	return &fetcher{store: store, timeout: cmp.Or(timeout, DefaultTimeout)}
}

// fetch brings an entry's content into the store and completes the entry.
// If the entry has a digest already, only that same content will do.
func (f *fetcher) fetch(ctx context.Context, pinned lock.Entry) (lock.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	if err := os.MkdirAll(f.store.Dir, 0o700); err != nil {
		return pinned, err
	}
	// Content gets its name only when it is whole, so a killed run leaves nothing that looks valid.
	scratch, inUse, err := machine.NewScratch(f.store.Dir)
	if err != nil {
		return pinned, err
	}
	defer func() { _, _ = os.RemoveAll(scratch), inUse.Close() }()

	entry, content := pinned, filepath.Join(scratch, "content")
	err = retry(ctx, func() error {
		entry = pinned
		if err := os.RemoveAll(content); err != nil {
			return err
		}
		return f.download(ctx, &entry, content)
	})
	if err != nil {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = fmt.Errorf("not done within %s; raise --pull-timeout if the server is only slow", f.timeout)
		}
		return pinned, err
	}
	if entry.Kind == lock.Controller {
		entry.Digest = entry.Revision
	} else if entry.Digest, err = lock.Digest(content); err != nil {
		return pinned, err
	}
	if pinned.Digest != "" && pinned.Digest != entry.Digest {
		return pinned, fmt.Errorf("its digest is %s, but %s holds %s: it was changed after it was locked; if you trust the change, run `fluxgate pull --update`",
			entry.Digest, lock.FileName, pinned.Digest)
	}
	if entry.Kind == lock.Chart {
		if _, err := loader.LoadFile(content); err != nil {
			return pinned, fmt.Errorf("what the server sent is not a chart: %s", strings.ReplaceAll(err.Error(), content, "download"))
		}
	}
	return entry, f.keep(entry, content, scratch)
}

func (f *fetcher) download(ctx context.Context, entry *lock.Entry, to string) error {
	switch {
	case entry.Kind == lock.Git:
		return fetchGit(ctx, entry, to)
	case entry.Kind == lock.CRD:
		return fetchCRD(ctx, entry, to)
	case entry.Kind == lock.File:
		return (&webClient{}).download(ctx, entry.URL, to)
	case entry.Kind == lock.Chart && !strings.HasPrefix(entry.URL, ociScheme):
		return f.fetchFromIndex(ctx, entry, to)
	default:
		return fetchOCI(ctx, entry, to)
	}
}

func (f *fetcher) keep(entry lock.Entry, content, scratch string) error {
	if f.store.Holds(entry) {
		return nil
	}
	// A damaged tree has to make way. Another run may win either rename, with the same content.
	_ = os.Rename(f.store.Path(entry), filepath.Join(scratch, "damaged"))
	if err := os.Rename(content, f.store.Path(entry)); err != nil && !f.store.Holds(entry) {
		return err
	}
	return nil
}

func save(from io.Reader, name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	written, err := io.Copy(file, io.LimitReader(from, maxDownload+1))
	if written > maxDownload {
		err = fmt.Errorf("the download is larger than the limit of %d MiB", maxDownload>>20)
	}
	return errors.Join(err, file.Close())
}

// choose picks from versions, and says what there is when nothing fits.
func choose(versions []string, wanted string) (string, error) {
	chosen, err := lock.Newest(versions, wanted)
	if err != nil {
		return "", fmt.Errorf("%q is not a version or a range", wanted)
	}
	if chosen != "" {
		return chosen, nil
	}
	if newest, _ := lock.Newest(versions, ">=0.0.0-0"); newest != "" {
		return "", fmt.Errorf("no version matches %q; the newest is %s", wanted, newest)
	}
	return "", fmt.Errorf("no version matches %q; there are none", wanted)
}
