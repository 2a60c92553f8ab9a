// Package stored reads and writes the files that fluxgate keeps in a repo.
package stored

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// WriteFile replaces a file in one step: whatever fails, it has all of its old content or all of the new.
// A file that exists keeps its mode. A link is replaced, not followed, since one in a repo could lead anywhere.
func WriteFile(path string, content []byte, mode fs.FileMode) error {
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return WriteIn(root, filepath.Base(path), content, mode)
}

// WriteIn is WriteFile for a name that must not lead out of root.
func WriteIn(root *os.Root, name string, content []byte, mode fs.FileMode) error {
	err := replace(root, name, content, mode)
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		// The rest of its text is about the temporary file.
		err = errno
	}
	return fmt.Errorf("cannot write %s, which is left as it was: %w", filepath.Join(root.Name(), name), err)
}

func replace(root *os.Root, name string, content []byte, mode fs.FileMode) error {
	old, err := root.Lstat(name)
	exists := err == nil && old.Mode()&fs.ModeSymlink == 0
	if exists && !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	temporary := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".fluxgate-new")
	file, err := lockTemporary(root, temporary, mode)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	err = file.Truncate(0)
	if exists && err == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(content)
	}
	if err = errors.Join(err, file.Sync()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary)
	}
	return err
}

// lockTemporary makes writers of one file take turns. The name is fixed, so that the next write uses up what a killed one left.
func lockTemporary(root *os.Root, name string, mode fs.FileMode) (*os.File, error) {
	for range 1000 {
		if left, err := root.Lstat(name); err == nil && !left.Mode().IsRegular() {
			if err := root.Remove(name); err != nil {
				return nil, err
			}
		}
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE, mode)
		if err != nil {
			return nil, err
		}
		// A file system without locks still gives a lone writer the atomic rename.
		_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
		opened, _ := file.Stat()
		if named, err := root.Lstat(name); err == nil && os.SameFile(opened, named) {
			return file, nil
		}
		_ = file.Close()
	}
	return nil, errors.New("other processes keep writing it")
}

// JSON encodes a value as every stored file is written.
func JSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// WriteJSON replaces a file with the JSON of a value.
func WriteJSON(path string, value any) error {
	content, err := JSON(value)
	if err != nil {
		return err
	}
	return WriteFile(path, content, 0o644)
}
