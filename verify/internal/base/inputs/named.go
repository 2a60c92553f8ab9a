package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path/filepath"
)

// anyDepth joins a directory and a name into the path that stands for every file of that name below it.
const anyDepth = string(filepath.Separator) + "**" + string(filepath.Separator)

// RecordNamed returns the files of one name below dir. The set then changes when one comes, goes or is edited, and with no other file.
func (s Set) RecordNamed(dir, name string) []string {
	files := filesNamed(dir, name)
	s[dir+anyDepth+name] = fingerprintAll(files)
	return files
}

func filesNamed(dir, name string) (files []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Name() == name:
			files = append(files, path)
		}
		return nil
	})
	return files
}

func fingerprintAll(files []string) string {
	hash := sha256.New()
	for _, file := range files {
		_, _ = io.WriteString(hash, file+"\x00"+Fingerprint(file)+"\x00")
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
