package wire_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func torus() *collide.World { return collide.NewWorld(collide.Wrap(100, 50)) }

// refusal returns the error of loading bad data, and checks that the world has not changed.
func refusal(t *testing.T, data []byte) error {
	t.Helper()
	w := torus()
	err := w.LoadState(data, func(collide.ID, string) (collide.Object, error) {
		t.Error("an object was made")
		return &entity{}, nil
	})
	require.Equal(t, must(torus().AppendState(nil)), must(w.AppendState(nil)))
	return err
}

func TestDamagedDataIsRefused(t *testing.T) {
	good := golden("v1-mid-frame")
	body := good[headerSize : len(good)-4]
	for n := range good {
		assert.ErrorContains(t, refusal(t, good[:n]), "cut short")
		flipped := slices.Clone(good)
		flipped[n] ^= 1 << (n % 8)
		assert.Error(t, refusal(t, flipped))
	}
	for n := range body {
		assert.Error(t, refusal(t, frame(1, body[:n])))
	}
	assert.ErrorContains(t, refusal(t, []byte("<html>")), "not a state from AppendState")
	assert.ErrorContains(t, refusal(t, append(slices.Clone(good), 0)), "pass just what AppendState appended")
	assert.ErrorContains(t, refusal(t, frame(1, append(slices.Clone(body), 0))), "1 bytes follow the last contact")
	assert.ErrorContains(t, refusal(t, frame(3, body)), "version 3 of the format, newer than version 2")
	assert.ErrorContains(t, refusal(t, frame(0, body)), "no version 0")
}

// state returns a state of the torus, with one type, IDs up to 9 and moments up to 2.
func state(shapes, objects, contacts any) []byte {
	return stateOf(2, shapes, objects, contacts, list{})
}

func stateOf(version uint16, lists ...any) []byte {
	return frame(version, encode(100.0, 50.0, 9, 2, 0, list{"wall"}, record(lists)))
}

var circles = list{record{byte(1), 1.0}}

func object(id int, flags byte, rest ...any) record {
	return record{id, 0, flags, 0, 1.0, 1.0, 0.0, 0, 0, record(rest)}
}

func withShapes(shapes ...any) []byte   { return state(list(shapes), list{}, list{}) }
func withObjects(objects ...any) []byte { return state(circles, list(objects), list{}) }

func withContacts(contacts ...any) []byte {
	return state(circles, list{object(1, 0, 0), object(2, 0, 0)}, list(contacts))
}

func withEarly(contact record, begins int) []byte {
	return stateOf(2, circles, list{object(1, 0, 0), object(2, 0, 0)}, list{}, list{record{contact, begins}})
}

func contact(a, b int, fraction float64) record {
	return record{a, b, 1.0, 0.0, 0.0, fraction, 0, 0, 0}
}

func TestImpossibleContentIsRefused(t *testing.T) {
	const removed, attached, moving = 1, 16, 32
	childOf := func(id, parent int) record { return object(id, attached, 0, parent, 0.0, 0.0, 0.0, 0) }
	bowTie := list{record{0.0, 0.0}, record{1.0, 1.0}, record{1.0, 0.0}, record{0.0, 1.0}}
	for cause, data := range map[string][]byte{
		"two types have the name":           frame(1, encode(100.0, 50.0, 0, 0, 0, list{"a", "a"}, 0, 0, 0)),
		"shape 0: a number is NaN":          withShapes(record{byte(1), math.NaN()}),
		"radius":                            withShapes(record{byte(1), -1.0}),
		"crosses":                           withShapes(record{byte(6), bowTie}),
		"no kind of shape has the tag 99":   withShapes(record{byte(99)}),
		"is number 0 of a list of 0":        withShapes(record{byte(8), list{record{0, 0.0, 0.0, 0.0}}}),
		"cannot be a part":                  withShapes(record{byte(0)}, record{byte(8), list{record{0, 0.0, 0.0, 0.0}}}),
		"its length is 5":                   withShapes(circles[0], record{byte(9), 1.0, 1.0, 2, 2, list{record{0, 5, 0}}}),
		"IDs must rise":                     withObjects(object(2, 0, 0), object(2, 0, 0)),
		"its ID is 10":                      withObjects(object(10, 0, 0)),
		"its flags are 0x80":                withObjects(object(1, 128, 0)),
		"its ground, object 1,":             withObjects(object(1, 64, 0, 1, 0.0, 0.0, 0.0)),
		"its flags are 0x40":                stateOf(1, circles, list{object(1, 64, 0, 1, 0.0, 0.0, 0.0)}, list{}),
		"its flags are 0x11":                stateOf(1, circles, list{object(1, removed|attached, 1, 1)}, list{}),
		"its parent, object 5,":             withObjects(object(1, removed|attached, 1, 5)),
		"object 1 is attached to itself":    withObjects(object(1, removed|attached, 1, 1)),
		"it has had no begin":               withEarly(contact(0, 1, 1), 0),
		"its number of begins is 1025":      withEarly(contact(0, 1, 1), 1025),
		"a moment is 3":                     withObjects(object(1, 0, 3)),
		"its current ID is 1":               withObjects(object(2, removed, 1)),
		"outside the torus":                 withObjects(record{1, 0, byte(0), 0, 100.0, 1.0, 0.0, 0, 0, 0}),
		"object 2, is not in the world":     withObjects(childOf(1, 2), object(2, removed, 2)),
		"attached to itself":                withObjects(childOf(1, 2), childOf(2, 3), childOf(3, 2)),
		"round the torus":                   withObjects(object(1, moving, 0, 0, 1e9, 0.0, 0.0, 0)),
		"would turn more":                   withObjects(object(1, moving, 0, 0, 0.0, 0.0, 1e9, 0)),
		"moments of its path do not rise":   withObjects(object(1, moving, 0, 1, 0.0, 0.0, 0.0, list{record{1, 0.0, 0.0, 0.0}})),
		"number of checkpoints is 9":        withObjects(object(1, moving, 0, 1, 0.0, 0.0, 0.0, 9)),
		"contact 0: its objects are out of": withContacts(contact(1, 1, 1)),
		"contact 1: its objects are out of": withContacts(contact(0, 1, 1), contact(0, 1, 1)),
		"its fraction is out of range":      withContacts(contact(0, 1, 2)),
	} {
		assert.ErrorContains(t, refusal(t, data), cause)
	}
}

func TestAbsurdSizesAreRefusedInLittleMemory(t *testing.T) {
	const huge = uint64(1 << 40)
	for cause, data := range map[string][]byte{
		"claims 1099511627776 shapes":         state(huge, list{}, list{}),
		"claims 1099511627776 object records": state(circles, huge, list{}),
		"claims 1099511627776 contacts":       state(circles, list{}, huge),
		"claims 1099511627776 points":         withShapes(record{byte(6), huge}),
		"claims 1099511627776 bytes of text":  frame(1, encode(100.0, 50.0, 0, 0, 0, 1, huge)),
		"parts in all":                        withShapes(doublings(60)...),
		"cells in all":                        withShapes(circles[0], record{byte(9), 1.0, 1.0, 40000, 40000, list{record{0, 40000 * 40000, 0}}}),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		assert.ErrorContains(t, refusal(t, data), cause)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), cause)
	}
}

func TestAHugeGridWithFewTilesPasses(t *testing.T) {
	w, joined := collide.NewWorld(), collide.NewWorld()
	add(w, "wall", must(must(shapes.NewGrid(1<<16, 1<<15, 1, 1, nil)).With(60000, 30000, box)), 0, 0)
	require.NoError(t, joined.LoadState(must(w.AppendState(nil)), makeEntity))
	assert.Equal(t, w.Checksum(), joined.Checksum())
}
