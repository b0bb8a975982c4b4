// Package source reads and decodes the files of a level, within the limits, and
// says where in them an error lies.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/carom/carom/collide/level/internal/model"
)

// Files reads from a file system, and counts what it has read against the limits.
type Files struct {
	FS              fs.FS
	bytes, elements int64
}

// A File is the text of an XML or JSON file, in UTF-8.
type File struct {
	Name string // in the file system
	Text []byte
	XML  bool // else JSON
}

// Clean returns a path as an fs.FS takes it, whichever slashes it has.
func Clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Path returns the name of the file that f refers to by a path, and "" for no path.
func (f *File) Path(reference string) string {
	if reference == "" {
		return ""
	}
	name := Clean(reference)
	if isAbsolute(name) {
		return name
	}
	return path.Join(path.Dir(f.Name), name)
}

// isAbsolute reports whether a clean path starts with a slash or a drive letter.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Read reads the file of a clean name. Its errors leave naming the file to the caller.
func (s *Files) Read(name string) (*File, error) {
	switch {
	case isAbsolute(name):
		return nil, errors.New("the path is absolute; it must be relative, and stay inside the file system")
	case !fs.ValidPath(name):
		return nil, errors.New("the path leads outside the file system; load from a folder that holds all the level's files")
	}
	raw, err := s.readAll(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathError.Err
	}
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name, Text: text}
	return f, s.admit(f)
}

var errTooLong = fmt.Errorf("the size is past the limit of %d MB, counting all the level's files", model.MaxBytes>>20)

func (s *Files) readAll(name string) ([]byte, error) {
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	left := model.MaxBytes - s.bytes
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Size() > left:
		return nil, errTooLong
	}
	raw, err := io.ReadAll(io.LimitReader(file, left+1))
	s.bytes += int64(len(raw))
	if s.bytes > model.MaxBytes {
		return nil, errTooLong
	}
	return raw, err
}

// admit tells XML from JSON, and refuses any other text, or one with too many elements.
func (s *Files) admit(f *File) error {
	count := func(mark string) int64 { return int64(bytes.Count(f.Text, []byte(mark))) }
	switch start := bytes.TrimSpace(f.Text); {
	case len(start) == 0:
		return errors.New("the file is empty")
	case start[0] == '<':
		f.XML = true
		s.elements += count("<") - count("</")
	case start[0] == '{':
		s.elements += count("{")
	default:
		return fmt.Errorf("it is neither XML nor JSON: it starts with %q", start[:min(len(start), 24)])
	}
	if s.elements > model.MaxElements {
		return fmt.Errorf("there are more elements than the limit of %d, counting all the level's files", model.MaxElements)
	}
	if !utf8.Valid(f.Text) || bytes.IndexByte(f.Text, 0) >= 0 {
		bad := bytes.IndexAny(f.Text, "\x00\uFFFD")
		return fmt.Errorf("line %d: the text is not UTF-8; save the file in that encoding", f.line(int64(bad)))
	}
	return nil
}

// line returns the number of the line that holds a byte.
func (f *File) line(offset int64) int {
	return 1 + bytes.Count(f.Text[:min(max(offset, 0), int64(len(f.Text)))], []byte("\n"))
}
