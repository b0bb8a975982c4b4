package source

import (
	"fmt"
	"iter"
	"reflect"
	"strings"
	"sync"
)

// Package json makes a whole struct for each entry of a list, even for a 0 or a {},
// and goes on after an error. So two bytes of a file can ask for 800 of memory. Editors
// write far more for each entry, so a text is refused if its lists would take more than this:
const (
	memoryPerByte = 32
	freeMemory    = 256 << 10
)

// weights has the bytes that one entry of a list takes once it is decoded, by the
// list's key in lower case. A list with no key has "".
type weights map[string]int64

var knownWeights sync.Map // reflect.Type to weights

func weightsOf(t reflect.Type) weights {
	known, ok := knownWeights.Load(t)
	if !ok {
		w := weights{}
		w.add("", t, map[reflect.Type]bool{})
		known, _ = knownWeights.LoadOrStore(t, w)
	}
	return known.(weights)
}

func (w weights) add(key string, t reflect.Type, seen map[reflect.Type]bool) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Map:
		w.add(key, t.Elem(), seen)
	case reflect.Slice:
		const growth = 5 // appending one by one allocates so many times the final size
		weight := growth * t.Elem().Size()
		if t.Elem().Kind() == reflect.Pointer {
			weight += t.Elem().Elem().Size()
		}
		if kind := t.Elem().Kind(); kind == reflect.String || kind == reflect.Struct || kind == reflect.Pointer {
			weight = max(weight, 128) // however small it is, an entry of the wrong type also costs an error
		}
		w[key] = max(w[key], int64(weight))
		w[unreadableKey] = max(w[unreadableKey], int64(weight))
		w.add(key, t.Elem(), seen)
	case reflect.Struct:
		if seen[t] {
			return
		}
		seen[t] = true
		for field := range t.Fields() {
			w.add(strings.ToLower(field.Tag.Get("json")), field.Type, seen)
		}
	}
}

// unreadableKey stands for a key with escapes or accents, which package json may match to any field.
const unreadableKey = `\`

func (w weights) of(key []byte) int64 {
	var buffer [32]byte
	lower := buffer[:0]
	for _, c := range key {
		if c == '\\' || c >= 0x80 {
			return w[unreadableKey]
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower = append(lower, c)
	}
	return w[string(lower)]
}

// A sparseError is for a list whose entries would take too much memory for their text.
type sparseError struct {
	list   []byte
	offset int64
}

func (e *sparseError) Error() string {
	name := "a list"
	if len(e.list) > 0 {
		name = fmt.Sprintf("the list %.24q", e.list)
	}
	return name + " has hundreds of entries with next to nothing in them, which no editor writes"
}

// weigh refuses a JSON text that would cost too much to decode into a value.
func weigh(text []byte, into any) error {
	total := int64(0)
	for offset, in := range entries(text, weightsOf(reflect.TypeOf(into))) {
		if total += in.weight; total > memoryPerByte*int64(offset)+freeMemory {
			return &sparseError{in.key, int64(offset)}
		}
	}
	return nil
}

// listEntries counts the entries of all the lists in a JSON text.
func listEntries(text []byte) (count int) {
	for range entries(text, nil) {
		count++
	}
	return count
}

// A container is a JSON list or object that is open.
type container struct {
	isList bool // with entries
	key    []byte
	weight int64 // of each entry
}

// entries yields the offset at which each entry of a list ends, with that list.
// It leaves bad syntax to the decoder.
func entries(text []byte, w weights) iter.Seq2[int, container] {
	return func(yield func(int, container) bool) {
		open := make([]container, 1, 8)
		var key []byte // the last string, which before a list is its key
		for i := 0; i < len(text) && len(open) > 0 && len(open) <= decoderDepth+1; i++ {
			for i < len(text)-1 && !isMark[text[i]] {
				i++
			}
			switch c := text[i]; c {
			case '"':
				key = stringAt(text[i+1:])
				i += len(key) + 1
			case '{':
				open = append(open, container{})
			case '[':
				isEmpty := i+1 < len(text) && text[i+1] == ']'
				open = append(open, container{!isEmpty, key, w.of(key)})
			case ',', ']', '}':
				if inner := open[len(open)-1]; inner.isList && !yield(i, inner) {
					return
				}
				if c != ',' {
					open = open[:len(open)-1]
				}
			}
		}
	}
}

var isMark = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true, ',': true}

// decoderDepth is the nesting past which package json refuses a text before it decodes any of it.
const decoderDepth = 10_000

// stringAt returns the text up to the quote that closes a JSON string.
func stringAt(text []byte) []byte {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[:i]
		}
	}
	return text
}
