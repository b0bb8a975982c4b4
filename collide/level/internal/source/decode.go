package source

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
)

// Decode fills a struct that has both XML and JSON tags.
func (f *File) Decode(into any) error {
	if f.XML {
		return f.decodeXML(into)
	}
	if sparse, ok := errors.AsType[*sparseError](weigh(f.Text, into)); ok {
		return fmt.Errorf("line %d: %w", f.line(sparse.offset), sparse)
	}
	err := json.Unmarshal(f.Text, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.Contains(wrong.Value, ".0") {
		f.Text = withoutZeroFractions(f.Text)
		err = json.Unmarshal(f.Text, into)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return syntaxError(f.line(syntax.Offset), "JSON", err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s%w", f.line(wrong.Offset), f.namesAround(wrong.Offset), typeError(wrong))
	}
	return err
}

// DecodePart decodes a part of a JSON file that Decode has kept as text.
func DecodePart(text json.RawMessage, into any) error {
	if len(text) == 0 {
		return nil
	}
	if err := weigh(text, into); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return typeError(wrong)
	}
	return err
}

// DecodeValue is DecodePart for properties, whose values may have any form. Its
// numbers stay as they are written, and each entry of a list counts as an element.
func (f *File) DecodeValue(text json.RawMessage, into any) error {
	if err := f.files.count(listEntries(text)); err != nil {
		return err
	}
	return DecodePart(text, into)
}

func typeError(wrong *json.UnmarshalTypeError) error {
	subject := "an entry"
	if wrong.Field != "" {
		subject = strconv.Quote(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
	}
	return fmt.Errorf("%s needs %s, and has a JSON %.40s", subject, jsonName(wrong.Type), wrong.Value)
}

// OrElse returns a decoded field, or absent if the file leaves it out.
func OrElse[T any](optional *T, absent T) T {
	if optional == nil {
		return absent
	}
	return *optional
}

var stringOrZeroFraction = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\.0+\b`)

// withoutZeroFractions rewrites 16.0, as tools that keep all numbers as floats save
// it, to the 16 that package json takes for a whole number.
func withoutZeroFractions(text []byte) []byte {
	return stringOrZeroFraction.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return nil
	})
}

func (f *File) decodeXML(into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(f.Text))
	// The text is UTF-8 by now, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	line, _ := decoder.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	return syntaxError(line, "XML", err)
}

func syntaxError(line int, format string, err error) error {
	// Both decoders have a limit of their own, far above ours, which they report only in words.
	if strings.HasSuffix(err.Error(), "exceeded max depth") {
		return fmt.Errorf("line %d: %w", line, model.ErrNesting)
	}
	return fmt.Errorf("line %d: bad %s: %w", line, format, err)
}

func jsonName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number in range"
}

// namesAround says which named JSON objects hold a byte, as in `in "Level_1": in "Walls": `.
// It reads the text a second time, so that a file with no error does not pay for it.
func (f *File) namesAround(offset int64) string {
	type container struct {
		name  string
		holds bool // it starts before the byte
	}
	var open []container
	var names string
	var previous json.Token
	decoder := json.NewDecoder(bytes.NewReader(f.Text))
	for {
		before := decoder.InputOffset() < offset
		token, err := decoder.Token()
		if err != nil {
			return names
		}
		switch text, isText := token.(string); {
		case token == json.Delim('{'):
			open = append(open, container{holds: before})
		case token == json.Delim('}'):
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			if closed.holds && !before && closed.name != "" && len(names) < 400 {
				names = fmt.Sprintf("in %.80q: %s", closed.name, names)
			}
		case isText && (previous == "name" || previous == "identifier" || previous == "__identifier"):
			open[len(open)-1].name = text
		}
		previous = token
	}
}

// FirstKey returns the first top-level key of a JSON file that is among the given ones, or "".
func (f *File) FirstKey(among ...string) string {
	decoder := json.NewDecoder(bytes.NewReader(f.Text))
	if _, err := decoder.Token(); err != nil {
		return ""
	}
	for {
		token, _ := decoder.Token() // Decode reports what is wrong with the text
		key, ok := token.(string)
		if slices.Contains(among, key) {
			return key
		}
		if !ok || decoder.Decode(new(json.RawMessage)) != nil {
			return ""
		}
	}
}
