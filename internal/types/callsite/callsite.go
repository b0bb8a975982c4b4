// Package callsite finds the line of the user's code that called into Carom.
package callsite

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

const module = "github.com/carom/carom/"

// Place is a line of source code.
type Place struct {
	File string
	Line int
}

// String gives the file with its directory, which tells two rules.go apart.
func (p Place) String() string {
	return fmt.Sprintf("%s:%d", path.Join(path.Base(path.Dir(p.File)), path.Base(p.File)), p.Line)
}

// Caller returns the innermost call made from outside the library. When the
// library calls itself during initialisation, that is its outermost frame.
func Caller() Place {
	var pcs [16]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs[:])])
	var place Place
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "runtime.") {
			break
		}
		place = Place{frame.File, frame.Line}
		if !inLibrary(frame) {
			break
		}
	}
	return place
}

func inLibrary(frame runtime.Frame) bool {
	name, ok := strings.CutPrefix(frame.Function, module)
	if !ok || strings.HasSuffix(frame.File, "_test.go") {
		return false
	}
	for _, pkg := range []string{"dispatch.", "dispatch/meta.", "shapes.", "collide.", "collide/pool."} {
		if strings.HasPrefix(name, pkg) {
			return true
		}
	}
	return strings.HasPrefix(name, "internal/")
}
