package pool

// This file holds all of the package's unsafe code.
//
// Invariant: a span lies inside one Go allocation and starts before its end.
// If the layout has pointers, that allocation was made as an array of the
// layout's type and the span covers whole elements of it, so the garbage
// collector knows where every pointer is. Such memory is never used for another
// type, and is cleared only through reflect, which runs the write barriers.

import (
	"reflect"
	"unsafe"
)

// layout makes and clears memory for one type.
type layout struct {
	goType   reflect.Type
	size     int
	pointers bool
	view     reflect.Value // a settable []T, which spares clear an allocation
}

func layoutOf(t reflect.Type) layout {
	l := layout{goType: t, size: int(t.Size()), pointers: hasPointers(t)}
	if l.pointers {
		l.view = reflect.New(reflect.SliceOf(t)).Elem()
	}
	return l
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	case reflect.Chan, reflect.Func, reflect.Interface, reflect.Map,
		reflect.Pointer, reflect.Slice, reflect.String, reflect.UnsafePointer:
		return true
	default:
		return false
	}
}

// span is a stretch of memory that belongs to one layout.
type span struct {
	start unsafe.Pointer
	bytes int
}

// room returns how many bytes n objects take up. It is never 0, so that even
// an empty span starts inside its allocation.
func (l *layout) room(n int) int { return max(n*l.size, l.size, 1) }

// make returns new, zeroed memory of at least the given size, which must be at
// least room(1).
func (l *layout) make(bytes int) span {
	if !l.pointers {
		return span{unsafe.Pointer(unsafe.SliceData(make([]byte, bytes))), bytes}
	}
	n := (bytes + l.size - 1) / l.size
	if n == 1 {
		return span{reflect.New(l.goType).UnsafePointer(), l.size} // MakeSlice would allocate a header too
	}
	return span{reflect.MakeSlice(l.view.Type(), n, n).UnsafePointer(), n * l.size}
}

func (l *layout) clear(s span) {
	if !l.pointers {
		clear(unsafe.Slice((*byte)(s.start), s.bytes))
		return
	}
	// Every slice has the same header, whatever its element.
	*(*[]byte)(unsafe.Pointer(l.view.UnsafeAddr())) = unsafe.Slice((*byte)(s.start), s.bytes/l.size)
	l.view.Clear()
}

// cut returns a part of s, which must have room for it.
func (s span) cut(offset, bytes int) span { return span{unsafe.Add(s.start, offset), bytes} }

// aligned rounds offset up so that its address is a multiple of align, a power of two.
func (s span) aligned(offset, align int) int {
	return offset + int(-(uintptr(s.start)+uintptr(offset))&uintptr(align-1))
}

// pointer returns a *T to object i, which must lie in s.
func (l *layout) pointer(s span, i int) any {
	return reflect.NewAt(l.goType, unsafe.Add(s.start, i*l.size)).Interface()
}

// sliceOf returns the first n objects of s, whose layout must be that of T.
func sliceOf[T any](s span, n int) []T { return unsafe.Slice((*T)(s.start), n) }
