package source

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Cells reads count whole numbers with commas between them: a layer as CSV, or
// the inside of a JSON array.
func Cells(text []byte, count int) ([]uint32, error) {
	text = bytes.TrimSuffix(bytes.TrimSpace(text), []byte(","))
	found := 0
	if len(text) > 0 {
		found = bytes.Count(text, []byte(",")) + 1
	}
	if err := CheckCount(found, count); err != nil || count == 0 {
		return nil, err
	}
	cells := make([]uint32, 0, count)
	for field := range bytes.SplitSeq(text, []byte(",")) {
		field = bytes.TrimSpace(field)
		cell, ok := Unsigned(string(field))
		if !ok {
			return nil, fmt.Errorf("cell %d is %.24q, not a whole number from 0 to %d", len(cells), field, uint32(math.MaxUint32))
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

// Unsigned reads a whole number of 32 bits. Tools that keep all numbers as floats
// write it as 12.0 or 2.147483649e+09.
func Unsigned(text string) (uint32, bool) {
	if n, err := strconv.ParseUint(text, 10, 32); err == nil {
		return uint32(n), true
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x < 0 || x > math.MaxUint32 || x != math.Trunc(x) {
		return 0, false
	}
	return uint32(x), true
}

// CheckCount compares how many cells a layer has with how many its size calls for.
func CheckCount(found, count int) error {
	if found != count {
		return fmt.Errorf("the data has %d cells, but the size calls for %d", found, count)
	}
	return nil
}
