package wire_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// The files in testdata were written by the release that brought in their
// version. They never change: every later release must open them.

var (
	box      = shapes.Box{W: 2, H: 4}
	triangle = []vec{{0, 0}, {3, 0}, {0, 3}}
	compound = must(shapes.NewCompound(shapes.Part{Shape: box}, shapes.Part{Shape: shapes.Circle{Radius: 2}, Pose: shapes.Pose{Pos: vec{1, 0}, Angle: 0.5}}))

	everyShape = []shapes.Shape{
		shapes.Circle{Radius: 2}, box, shapes.Segment{A: vec{1, 2}, B: vec{3, 4}}, shapes.Capsule{A: vec{1, 2}, B: vec{3, 4}, Radius: 5},
		must(shapes.NewHull(triangle, 0.25)), must(shapes.NewPolygon(triangle)), must(shapes.NewChain(triangle)), compound,
		must(shapes.NewGrid(3, 2, 2, 4, func(x, y int) shapes.Shape { return []shapes.Shape{nil, box, box, box, nil, compound}[3*y+x] })),
		blob{shapes.Circle{Radius: 1}},
	}
)

func add(w *collide.World, typeName string, s shapes.Shape, x, y float64) *entity {
	e := newEntity(typeName)
	return must(e, w.Add(e, s, vec{x, y}))
}

// gallery is a world on the plane with a shape of every kind.
func gallery() *collide.World {
	w := collide.NewWorld()
	for i, s := range everyShape {
		add(w, "wall", s, float64(20*i), -1)
	}
	return w
}

func galleryBytes(version uint16) []byte {
	points := list{record{0.0, 0.0}, record{3.0, 0.0}, record{0.0, 3.0}}
	var objects list
	for i := range everyShape {
		objects = append(objects, record{i + 1, 0, byte(0), i, float64(20 * i), -1.0, 0.0, 0, 0, 0})
	}
	return frame(version, encode(0.0, 0.0, len(everyShape), 0, 0, list{"wall"}, list{
		record{byte(1), 2.0},
		record{byte(2), 2.0, 4.0},
		record{byte(3), 1.0, 2.0, 3.0, 4.0},
		record{byte(4), 1.0, 2.0, 3.0, 4.0, 5.0},
		record{byte(5), 0.25, points},
		record{byte(6), points},
		record{byte(7), points},
		record{byte(8), list{record{1, 0.0, 0.0, 0.0}, record{0, 1.0, 0.0, 0.5}}},
		record{byte(9), 2.0, 4.0, 3, 2, list{record{1, 3, 1}, record{1, 1, 7}}},
		record{byte(0)},
	}, objects, list{}, noEarlyMeetings(version)))
}

// midFrame is a world on a torus, half way through a frame, with every other kind of record.
func midFrame() *collide.World {
	w := collide.NewWorld(collide.Wrap(100, 50))
	collide.OnBegin(w, func(_, _ *entity, _ *collide.Contact) {})
	w.Remove(add(w, "gone", box, 0, 0))
	hero, wall := add(w, "hero", shapes.Circle{Radius: 2}, 10, 10), add(w, "wall", shapes.Circle{Radius: 2}, 13, 10)
	lift, sword := add(w, "lift", shapes.Circle{Radius: 2}, 99, 30), add(w, "hero", shapes.Circle{Radius: 2}, 0, 0)
	lift.SetSwept(true)
	sword.SetFilter(collide.Filter{Layers: 3, Excludes: 1 << 31, Disabled: true})
	must(0, w.Attach(sword, lift, shapes.Pose{Pos: vec{0, 5}}))
	must(0, w.Step())

	w.Remove(wall)
	lift.Move(vec{2, 0})
	hero.SetPos(vec{11, 10})
	lift.Move(vec{0, 1})
	return w
}

func midFrameBytes(version uint16) []byte {
	return frame(version, encode(100.0, 50.0, 5, 1, 0, list{"gone", "hero", "wall", "lift"}, list{record{byte(1), 2.0}}, list{
		record{2, 1, byte(0), 0, 11.0, 10.0, 0.0, 0, 0, 1},
		record{3, 2, byte(1), 0, 13.0, 10.0, 0.0, 0, 0, 3},
		record{4, 3, byte(4 | 32), 0, 1.0, 31.0, 0.0, 0, 0, 0, record{0, -1.0, 30.0, 0.0, list{record{1, 2.0, 0.0, 0.0}}}},
		record{5, 1, byte(2 | 16), 0, 1.0, 36.0, 0.0, 3, uint64(1 << 31), 0, record{4, 0.0, 5.0, 0.0, 0}},
	}, list{record{0, 1, 1.0, 0.0, 1.0, 1.0, 0, 0, list{record{11.5, 10.0}}}}, noEarlyMeetings(version)))
}

func noEarlyMeetings(version uint16) any {
	if version == 1 {
		return record{}
	}
	return list{}
}

// endsOwed is a world with all that version 2 brought: a rider, a removed family and an early meeting.
func endsOwed() *collide.World {
	w, disc := collide.NewWorld(), shapes.Circle{Radius: 2}
	collide.OnEnd(w, func(_, _ *entity, _ *collide.Contact) {})
	owner, feet := add(w, "gone", disc, 0, 10), add(w, "gone", disc, 0, 0)
	add(w, "wall", disc, 3, 0)
	must(0, w.Attach(feet, owner, shapes.Pose{Pos: vec{0, -10}}))
	must(0, w.Step())
	w.Remove(owner)

	lift, hero := add(w, "lift", box, 50, 0), add(w, "hero", box, 50, 4)
	collide.Slide[*entity](w, hero, vec{0, -1}, collide.Up(vec{0, 1}))
	lift.Move(vec{1, 0})
	first, second := add(w, "hero", disc, 90, 0), add(w, "wall", disc, 93, 0)
	must(w.Collide(first, second))
	must(w.Collide(first, second))
	return w
}

func endsOwedBytes() []byte {
	return frame(2, encode(0.0, 0.0, 7, 0, 0, list{"gone", "wall", "lift", "hero"}, list{record{byte(1), 2.0}, record{byte(2), 2.0, 4.0}}, list{
		record{1, 0, byte(1), 0, 0.0, 10.0, 0.0, 0, 0, 1},
		record{2, 0, byte(1 | 16), 0, 0.0, 0.0, 0.0, 0, 0, 2, 1},
		record{3, 1, byte(0), 0, 3.0, 0.0, 0.0, 0, 0, 0},
		record{4, 2, byte(0), 1, 51.0, 0.0, 0.0, 0, 0, 0},
		record{5, 3, byte(64), 1, 50.0, 4.0, 0.0, 0, 0, 0, record{4, 50.0, 0.0, 0.0}},
		record{6, 3, byte(0), 0, 90.0, 0.0, 0.0, 0, 0, 0},
		record{7, 1, byte(0), 0, 93.0, 0.0, 0.0, 0, 0, 0},
	}, list{record{1, 2, 1.0, 0.0, 1.0, 1.0, 0, 0, list{record{1.5, 0.0}}}},
		list{record{5, 6, 1.0, 0.0, 1.0, 1.0, 0, 0, list{record{91.5, 0.0}}, 2}}))
}

func golden(name string) []byte { return must(os.ReadFile("testdata/" + name + ".state")) }

func TestGoldenFilesAreAsDocumentedAndAsWritten(t *testing.T) {
	assert.Equal(t, galleryBytes(1), golden("v1-gallery"))
	assert.Equal(t, midFrameBytes(1), golden("v1-mid-frame"))
	for name, c := range map[string]struct {
		documented []byte
		world      *collide.World
	}{
		"v2-gallery": {galleryBytes(2), gallery()}, "v2-mid-frame": {midFrameBytes(2), midFrame()}, "v2-ends-owed": {endsOwedBytes(), endsOwed()},
	} {
		assert.Equal(t, c.documented, golden(name), name)
		assert.Equal(t, golden(name), must(c.world.AppendState(nil)), name)
	}
}

func TestGoldenFilesOpenAndPlayOn(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		t.Run(version, func(t *testing.T) {
			openGallery(t, golden(version+"-gallery"))
			playMidFrame(t, golden(version+"-mid-frame"))
		})
	}
}

func TestGoldenEndsOwedPlaysOn(t *testing.T) {
	w := collide.NewWorld()
	var calls []string
	collide.OnEnd(w, func(a, b *entity, _ *collide.Contact) {
		calls = append(calls, fmt.Sprint(collide.IDOf(a), " of ", collide.IDOf(collide.ParentOf(a)), " and ", collide.IDOf(b)))
	})
	require.NoError(t, w.LoadState(golden("v2-ends-owed"), makeEntity))
	assert.Equal(t, endsOwed().Checksum(), w.Checksum())
	find := func(id collide.ID) *entity { e, _ := collide.Find[*entity](w, id); return e }
	collide.Slide[*entity](w, find(5), vec{}, collide.Up(vec{0, 1}), collide.Ride(find(4)))
	assert.Equal(t, vec{51, 4}, find(5).Pos())
	find(7).Move(vec{9, 0})
	require.NoError(t, w.Step())
	assert.Equal(t, []string{"6 of 0 and 7", "2 of 1 and 3", "6 of 0 and 7"}, calls)
}

func openGallery(t *testing.T, data []byte) {
	w := collide.NewWorld()
	require.NoError(t, w.LoadState(data, makeEntity))
	assert.Equal(t, gallery().Checksum(), w.Checksum())
	walls := slices.Collect(collide.All[*entity](w))
	require.Len(t, walls, len(everyShape))
	for i, wall := range walls {
		assert.IsType(t, everyShape[i], wall.Shape())
		assert.Equal(t, everyShape[i].Bounds(shapes.Pose{Pos: vec{float64(20 * i), -1}}), wall.Shape().Bounds(wall.Pose()))
	}
}

func playMidFrame(t *testing.T, data []byte) {
	w := collide.NewWorld(collide.Wrap(100, 50))
	require.NoError(t, w.LoadState(data, makeEntity))
	assert.Equal(t, midFrame().Checksum(), w.Checksum())
	sword, _ := collide.Find[*entity](w, 5)
	assert.Equal(t, collide.ID(4), collide.IDOf(collide.ParentOf(sword)))
	assert.Equal(t, collide.Filter{Layers: 3, Excludes: 1 << 31, Disabled: true}, sword.Filter())

	var calls []string
	note := func(phase string) func(a, b *entity, c *collide.Contact) {
		return func(a, b *entity, c *collide.Contact) {
			calls = append(calls, fmt.Sprint(phase, " ", meta.Of(a), collide.IDOf(a), meta.Of(b), collide.IDOf(b), c.Fraction))
		}
	}
	collide.OnBegin(w, note("begin"))
	collide.OnEnd(w, note("end"))
	add(w, "gone", shapes.Circle{Radius: 0.1}, 97, 30) // where the lift set out from
	require.NoError(t, w.Step())
	assert.Equal(t, []string{"end hero 2 wall 3 1", "begin lift 4 gone 6 0", "end lift 4 gone 6 0"}, calls)
}
