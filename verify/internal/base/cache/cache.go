// Package cache keeps answers on disk between runs. It may lose any entry at any time,
// and never returns a damaged one, so no failure of it is an error.
// Each entry is encrypted under its key, and so can be read only by whoever has all that went into the key.
package cache

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/klauspost/compress/s2"
)

const (
	// MaxSize bounds the directory. It is shared evenly among the buckets, so that trimming one needs no other.
	MaxSize = 512 << 20
	buckets = 256
	// blockSize is the least that a file takes on disk.
	blockSize = 4096
	// refreshAge keeps the entries in use young without a write at every read.
	refreshAge = 24 * time.Hour
)

// Store is a directory of answers by this binary. A nil Store keeps nothing. It is safe for concurrent use, also by several processes.
type Store struct {
	dir    string
	binary []byte
	// bucketSize is a field so that tests can fill a bucket.
	bucketSize int64
	written    sync.Map
}

// DefaultDir returns the user's cache directory for fluxgate, or "" if there is none.
func DefaultDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "fluxgate")
}

// Open returns the store below dir, or nil if there can be none.
func Open(dir string) *Store {
	binary, err := binaryIdentity()
	if dir == "" || err != nil {
		return nil
	}
	return &Store{dir: filepath.Join(dir, "results"), binary: binary, bucketSize: MaxSize / buckets}
}

// binaryIdentity digests the start of the executable, where the linker puts a hash of all its content.
func binaryIdentity() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	_, _ = io.WriteString(hash, strconv.FormatInt(info.Size(), 10))
	_, err = io.CopyN(hash, file, 64<<10)
	return hash.Sum(nil), err
}

func (s *Store) path(key string) string {
	sum := sha256.Sum256(slices.Concat(s.binary, []byte(key)))
	name := hex.EncodeToString(sum[:20])
	return filepath.Join(s.dir, name[:2], name[2:])
}

// cipherFor also tells a damaged, moved or swapped file from a whole one.
func (s *Store) cipherFor(key string) cipher.AEAD {
	secret := sha256.Sum256(slices.Concat([]byte("cipher"), s.binary, []byte(key)))
	// Neither call can fail on a key of this size.
	block, _ := aes.NewCipher(secret[:])
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer
}

// Get returns the value stored for key.
func (s *Store) Get(key string) ([]byte, bool) {
	if s == nil {
		return nil, false
	}
	path := s.path(key)
	// Without these flags, a link would be followed and a pipe would block.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > s.bucketSize {
		return nil, false
	}
	content := make([]byte, info.Size())
	if _, err = io.ReadFull(file, content); err == nil {
		content, err = s.cipherFor(key).Open(nil, nil, content, nil)
	}
	if err == nil {
		content, err = s2.Decode(nil, content)
	}
	if err != nil {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > refreshAge {
		_ = os.Chtimes(path, now, now)
	}
	return content, true
}

// Put stores value under key. Readers see the whole of it or nothing.
func (s *Store) Put(key string, value []byte) {
	if s == nil {
		return
	}
	sealed := s.cipherFor(key).Seal(nil, nil, s2.Encode(nil, value), nil)
	if int64(len(sealed)) > s.bucketSize {
		return
	}
	path := s.path(key)
	bucket := filepath.Dir(path)
	if _, made := s.written.Load(bucket); !made && os.MkdirAll(bucket, 0o700) != nil {
		return
	}
	s.written.Store(bucket, true)
	// A new entry needs no rename, since a part of one is taken for none.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		file, err = os.CreateTemp(bucket, "partial-")
	}
	if err != nil {
		return
	}
	_, err = file.Write(sealed)
	if file.Close() != nil || err != nil || file.Name() != path && os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}

// Trim drops the oldest entries of each bucket that this process has overfilled.
func (s *Store) Trim() {
	if s == nil {
		return
	}
	s.written.Range(func(bucket, _ any) bool {
		s.written.Delete(bucket)
		s.trimBucket(bucket.(string))
		return true
	})
}

func (s *Store) trimBucket(bucket string) {
	entries, _ := os.ReadDir(bucket)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, file := range files {
		if size += (file.Size() + blockSize - 1) / blockSize * blockSize; size > s.bucketSize {
			_ = os.Remove(filepath.Join(bucket, file.Name()))
		}
	}
}
