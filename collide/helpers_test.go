package collide_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	vec = mgl64.Vec2

	// thing is the parent of every test type, and gives each object a name.
	thing struct {
		collide.Body
		name string
	}
	ship   struct{ thing }
	bullet struct{ thing }
	wall   struct{ thing }
	rock   struct{ thing }
	ice    struct {
		_ [3]int // so that the parent is not at offset 0
		rock
	}

	named interface {
		collide.Object
		self() *thing
	}
)

func (t *thing) self() *thing { return t }

func nameOf(o collide.Object) string { return collide.BodyOf(o).Object().(named).self().name }

var unit = shapes.Circle{Radius: 1}

// A scene is a world with a log of handler calls.
type scene struct {
	*collide.World
	t   *testing.T
	log []string
}

func newScene(t *testing.T, opts ...collide.Option) *scene {
	return &scene{World: collide.NewWorld(opts...), t: t}
}

func put[T any, P interface {
	*T
	named
}](s *scene, name string, shape shapes.Shape, x, y float64) P {
	s.t.Helper()
	o := P(new(T))
	o.self().name = name
	require.NoError(s.t, s.Add(o, shape, vec{x, y}))
	return o
}

// note returns a handler that logs its label and its arguments.
func note[A, B collide.Object](s *scene, label string) func(A, B, *collide.Contact) {
	return func(a A, b B, _ *collide.Contact) {
		s.log = append(s.log, fmt.Sprint(label, " ", nameOf(a), " ", nameOf(b)))
	}
}

// noteAll logs the begins, touches and ends of a pair of types.
func noteAll[A, B collide.Object](s *scene) {
	collide.OnBegin(s, note[A, B](s, "begin"))
	collide.OnTouch(s, note[A, B](s, "touch"))
	collide.OnEnd(s, note[A, B](s, "end"))
}

// expect checks the log, given as entries between commas, and empties it.
func (s *scene) expect(want string) {
	s.t.Helper()
	require.Equal(s.t, want, strings.Join(s.log, ", "))
	s.log = nil
}

// step runs a Step that must succeed, and checks what it logged.
func (s *scene) step(want string) {
	s.t.Helper()
	require.NoError(s.t, s.Step())
	s.expect(want)
}

func (s *scene) collide(a, b collide.Object, touching bool, want string) {
	s.t.Helper()
	got, err := s.Collide(a, b)
	require.NoError(s.t, err)
	require.Equal(s.t, touching, got)
	s.expect(want)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func panicText(fn func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	fn()
	return ""
}
