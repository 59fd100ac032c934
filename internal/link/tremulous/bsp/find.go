package bsp

import (
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxFileSize = 128 << 20

// ErrNotFound is the error of a map that is in none of the places searched.
var ErrNotFound = errors.New("no .pk3 or .bsp holds it")

// Find reads the map of the given name. The place is a file, or a folder in which
// or just below which lies NAME.bsp, NAME.bsp.gz or a .pk3 that holds maps/NAME.bsp.
// The name comes from a server, so it is compared with what is there and never made into a path.
func Find(place, name string) (*Map, error) {
	var unreadable []error
	for _, path := range candidates(place) {
		data, err := extract(path, name+".bsp")
		if err != nil {
			unreadable = append(unreadable, fmt.Errorf("%s: %w", path, err))
		}
		if err != nil || data == nil {
			continue
		}
		m, err := Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return m, nil
	}
	return nil, errors.Join(ErrNotFound, errors.Join(unreadable...))
}

// candidates lists files from the last name to the first, since in the game a later archive overrides an earlier one.
func candidates(place string) []string {
	paths := []string{place}
	for _, pattern := range []string{"*", "*/*", "*/maps/*"} {
		found, _ := fs.Glob(os.DirFS(place), pattern) // only a malformed pattern is an error
		for _, path := range slices.Backward(found) {
			paths = append(paths, filepath.Join(place, path))
		}
	}
	return paths
}

// extract returns the wanted file if path is it or holds it, and otherwise nil.
func extract(path, wanted string) ([]byte, error) {
	base := filepath.Base(path)
	switch {
	case strings.EqualFold(filepath.Ext(base), ".pk3"):
		return unzip(path, "maps/"+wanted)
	case strings.EqualFold(base, wanted):
		return readAll(os.Open(path))
	case strings.EqualFold(base, wanted+".gz"):
		packed, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer packed.Close()
		return readAll(gzip.NewReader(packed))
	}
	return nil, nil
}

func unzip(path, wanted string) ([]byte, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	for _, file := range archive.File {
		if strings.EqualFold(file.Name, wanted) {
			return readAll(file.Open())
		}
	}
	return nil, nil
}

// readAll takes the results of opening a file, and reads and closes it.
func readAll(r io.ReadCloser, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the map is larger than %d MB", maxFileSize>>20)
	}
	return data, err
}
