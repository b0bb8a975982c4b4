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
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/carom/carom/collide/level/internal/model"
)

// Files reads from a file system, and counts what it has read against the limits.
type Files struct {
	FS              fs.FS
	bytes, elements int64
	images          map[string]imageSize
}

// NewFiles returns a reader of the files of one map or project.
func NewFiles(fsys fs.FS) *Files { return &Files{FS: fsys, images: map[string]imageSize{}} }

// Size returns how many bytes have been read.
func (s *Files) Size() int64 { return s.bytes }

// A File is the text of an XML or JSON file, in UTF-8.
type File struct {
	Name string // in the file system
	Text []byte
	XML  bool // else JSON

	files *Files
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

// PathFrom rewrites a path that is written in f, so that it leads to the same file from another.
func (f *File) PathFrom(other *File, reference string) string {
	folder := path.Dir(other.Name)
	if reference == "" || folder == path.Dir(f.Name) || isAbsolute(Clean(reference)) || strings.Contains(reference, ":/") {
		return reference
	}
	relative, _ := filepath.Rel(folder, f.Path(reference)) // both are relative, and folder is inside the file system
	return filepath.ToSlash(relative)
}

// isAbsolute reports whether a clean path starts with a slash or a drive letter.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Read reads the file of a clean name. Its errors leave naming the file to the caller.
func (s *Files) Read(name string) (*File, error) {
	raw, err := s.readAll(name)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(declaredEncoding(raw).NewDecoder()), raw)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name, Text: text, files: s}
	return f, s.admit(f)
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)

// declaredEncoding returns the encoding that an XML file names. UTF-8 is left as it is, so
// that admit can refuse bad bytes, and a declaration that reads as ASCII is not UTF-16.
func declaredEncoding(raw []byte) encoding.Encoding {
	if match := declaration.FindSubmatch(raw[:min(len(raw), 256)]); match != nil {
		name := strings.ToLower(string(match[1]))
		if declared, err := htmlindex.Get(name); err == nil && !strings.HasPrefix(name, "utf") {
			return declared
		}
	}
	return encoding.Nop
}

// open opens a file, and returns the size that it claims.
func (s *Files) open(name string) (fs.File, int64, error) {
	switch {
	case isAbsolute(name):
		return nil, 0, errors.New("the path is absolute; it must be relative, and stay inside the file system")
	case !fs.ValidPath(name):
		return nil, 0, errors.New("the path leads outside the file system; load from a folder that holds all the level's files")
	}
	file, err := s.FS.Open(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder")
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

var errTooLong = fmt.Errorf("the size is past the limit of %d MB, counting all the level's files", model.MaxBytes>>20)

func (s *Files) readAll(name string) ([]byte, error) {
	file, size, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	left := model.MaxBytes - s.bytes
	if size > left {
		return nil, errTooLong
	}
	const trusted = 4 << 20 // of the size, which in an archive is only a claim
	raw := bytes.NewBuffer(make([]byte, 0, min(max(size, 0), trusted)+bytes.MinRead))
	n, err := raw.ReadFrom(io.LimitReader(file, left+1))
	if s.bytes += n; s.bytes > model.MaxBytes {
		return nil, errTooLong
	}
	return raw.Bytes(), err
}

// count counts elements against the limit.
func (s *Files) count(elements int) error {
	if s.elements += int64(elements); s.elements > model.MaxElements {
		return fmt.Errorf("there are more elements than the limit of %d, counting all the level's files", model.MaxElements)
	}
	return nil
}

// admit tells XML from JSON, and refuses any other text, or one with too many elements.
func (s *Files) admit(f *File) error {
	count := func(mark string) int { return bytes.Count(f.Text, []byte(mark)) }
	var elements int
	switch start := bytes.TrimSpace(f.Text); {
	case len(start) == 0:
		return errors.New("the file is empty")
	case start[0] == '<':
		f.XML = true
		elements = count("<") - count("</")
	case start[0] == '{':
		elements = count("{")
	default:
		return fmt.Errorf("it is neither XML nor JSON: it starts with %q", start[:min(len(start), 24)])
	}
	if err := s.count(elements); err != nil {
		return err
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
