package fill

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
)

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() || zero.CanFloat()
}

// setScalar parses text by the type of the field, not of the property, since old
// files store everything as strings.
func setScalar(to reflect.Value, text string) error {
	fits := true
	switch trimmed := strings.TrimSpace(text); {
	case to.Kind() == reflect.String:
		to.SetString(text)
	case to.Kind() == reflect.Bool:
		on, err := strconv.ParseBool(trimmed)
		fits = err == nil
		to.SetBool(on)
	case to.CanFloat():
		x, err := strconv.ParseFloat(trimmed, to.Type().Bits())
		fits = err == nil && !math.IsNaN(x)
		to.SetFloat(x)
	case to.CanInt():
		n, err := strconv.ParseInt(plainDigits(trimmed), 10, to.Type().Bits())
		fits = err == nil
		to.SetInt(n)
	case to.CanUint():
		n, err := strconv.ParseUint(plainDigits(trimmed), 10, to.Type().Bits())
		fits = err == nil
		to.SetUint(n)
	default:
		fits = false
	}
	if !fits {
		return misfit(model.Value{Type: model.String, Text: text}, to.Type())
	}
	return nil
}

// plainDigits rewrites "1.00" and "1e+06" with no point or exponent, if they are
// whole. It leaves digits alone, which may be more than a float holds.
func plainDigits(text string) string {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !strings.ContainsAny(text, ".eE") {
		return text
	}
	return strconv.FormatFloat(x+0, 'f', -1, 64)
}
