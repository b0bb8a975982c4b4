package collide_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/world/contacts"
)

// The assembly that fetches memory early relies on these places.
func TestLayoutIsAsTheLedgerExpects(t *testing.T) {
	const word = 8
	if reflect.TypeFor[uintptr]().Size() != word {
		t.Skip("this target has no such assembly")
	}
	at, _ := reflect.TypeFor[collide.Body]().FieldByName("at")
	shape, _ := at.Type.FieldByName("Shape")
	require.EqualValues(t, contacts.ShapeOffset, at.Offset+shape.Offset+word)

	entries, _ := reflect.TypeFor[collide.World]().FieldByName("entries")
	require.Equal(t, reflect.TypeFor[*collide.Body](), entries.Type.Elem().Field(0).Type)
}
