package level_test

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type (
	GoldBar struct {
		collide.Body
		Worth, Weight int
	}
	Creature struct {
		collide.Body
		meta.Tag
		HP int
	}
	Hazard interface {
		collide.Object
		Harm() int
	}
	Settings struct{ Volume int }
	Orphan   struct{ *GoldBar }
)

func init() {
	meta.Register[GoldBar](meta.Constructor(func() *GoldBar { return &GoldBar{Worth: 1, Weight: 12} }))
	meta.Register[Hazard]()
	meta.Register[Settings]()
}

func TestByClassMatchesLoosely(t *testing.T) {
	for _, class := range []string{"GoldBar", "gold bar", "GOLD_BAR", "gold-bar", "level_test.GoldBar", "loot.GoldBar"} {
		assert.Equal(t, level.Choice{Type: meta.For[GoldBar]()}, level.ByClass(level.Item{Class: class}), class)
	}
	for _, class := range []string{"", "-", "gold", "Body", "Object", "Hazard", "Settings", "Solid"} {
		assert.Zero(t, level.ByClass(level.Item{Class: class}), class)
	}
}

var defined int

func TestByClassFindsATypeOnceItIsDefined(t *testing.T) {
	defined++ // a name cannot be undefined for the test's next run
	class := fmt.Sprint("Cave Troll ", defined)
	lv := loadText(t, tmx(objectLayer(`<object type="`+class+`"><properties><property name="hp" type="int" value="30"/></properties></object>`)))
	objects, err := lv.AddTo(collide.NewWorld(), nil)
	require.NoError(t, err)
	assert.Empty(t, objects)

	troll, err := meta.Define[Creature](fmt.Sprint("cave_troll_", defined))
	require.NoError(t, err)
	objects, err = lv.AddTo(collide.NewWorld(), nil)
	require.NoError(t, err)
	assert.Equal(t, troll, meta.Of(objects[0]))
	assert.Equal(t, 30, objects[0].(*Creature).HP)
}

func TestAddToMakesObjectsInFileOrder(t *testing.T) {
	lv := loadText(t, tmx(objectLayer(`
		<object type="gold bar" x="10" y="20" width="8" height="4" rotation="90"><properties><property name="worth" value="5"/></properties></object>
		<object type="scenery"/>
		<object type="gold bar" x="-3"/>`)))
	w := collide.NewWorld()
	objects, err := lv.AddTo(w, nil)
	require.NoError(t, err)
	require.Len(t, objects, 2)
	assert.Equal(t, 2, w.Len())
	bar := objects[0].(*GoldBar)
	assert.Equal(t, []int{5, 12}, []int{bar.Worth, bar.Weight}, "the constructor's values are the defaults")
	assert.Equal(t, shapes.Pose{Pos: mgl64.Vec2{8, 24}, Angle: math.Pi / 2}, bar.Pose())
	assert.Equal(t, shapes.Box{W: 8, H: 4}, bar.Shape())
	assert.Equal(t, mgl64.Vec2{-3, 0}, objects[1].(*GoldBar).Pos())
	assert.NoError(t, w.Step())
}

func TestAddToAddsAllOrNothing(t *testing.T) {
	for _, name := range []string{"twin a", "Twin_A"} {
		_, err := meta.Define[Creature](name)
		require.NoError(t, err)
	}
	types := map[string]*meta.Type{"Hazard": meta.For[Hazard](), "Settings": meta.For[Settings](), "Orphan": meta.For[Orphan](), "Zero": {}}
	for object, cause := range map[string]string{
		`type="GoldBar"><polygon points="0,0 8,8 8,0 0,8"/>`:                            "crosses itself at (4, 4)",
		`type="GoldBar" gid="1">`:                                                       `tile 0 of the tileset "bows": shapes: NewPolygon: the outline crosses itself`,
		`type="GoldBar"><properties><property name="worth" value="lots"/></properties>`: `property "worth" does not fit the field Worth of level_test.GoldBar: "lots" is not a valid int`,
		`type="GoldBar" width="500" height="1">`:                                        "cannot add *level_test.GoldBar",
		`type="TwinA">`:                                                                 `the class "TwinA" fits both Twin_A and twin a`,
		`type="Hazard">`:                                                                "cannot make a level_test.Hazard",
		`type="Settings">`:                                                              "cannot make a level_test.Settings",
		`type="Zero">`:                                                                  "a zero meta.Type",
		`type="Orphan">`:                                                                "register a meta.Constructor",
	} {
		t.Run(cause, func(t *testing.T) {
			lv := loadText(t, tmx(`<tileset firstgid="1" name="bows" tilewidth="8" tileheight="8">
				<tile id="0"><objectgroup><object><polygon points="0,0 8,8 8,0 0,8"/></object></objectgroup></tile></tileset>`+
				objectLayer(`<object type="GoldBar"/><object id="7" name="odd" `+object+`</object>`)))
			w := collide.NewWorld(collide.Wrap(100, 100))
			objects, err := lv.AddTo(w, func(it level.Item) level.Choice {
				if types[it.Class] != nil {
					return level.Choice{Type: types[it.Class]}
				}
				return level.ByClass(it)
			})
			assert.ErrorContains(t, err, `level: map: layer "Things": object 7 "odd" at (`)
			assert.ErrorContains(t, err, cause)
			assert.Nil(t, objects)
			assert.Zero(t, w.Len())
			assert.NoError(t, w.Step())
		})
	}
}

func TestAPolygonThatCrossesItselfMayBeSkipped(t *testing.T) {
	lv := loadText(t, tmx(objectLayer(`<object><polygon points="0,0 8,8 8,0 0,8"/></object>`)))
	for it := range lv.Items() {
		assertBounds(t, box(0, 0, 8, 8), it)
	}
	_, err := lv.AddTo(collide.NewWorld(), nil)
	assert.NoError(t, err)
	_, err = lv.AddTo(collide.NewWorld(), allSolid(true))
	assert.ErrorContains(t, err, "crosses itself")
}

func TestAddToNeedsAGoodWorld(t *testing.T) {
	lv := loadText(t, tmx(objectLayer(`<object type="GoldBar"/>`)))
	_, err := lv.AddTo(nil, nil)
	assert.ErrorContains(t, err, "collide.NewWorld")
	_, err = lv.AddTo(collide.NewWorld(collide.Wrap(-1, 1)), nil)
	assert.ErrorContains(t, err, "Wrap")
}

func TestOneLevelFillsManyWorldsAtOnce(t *testing.T) {
	lv := mustLoad(t, probed, "templates.tmx")
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			objects, err := lv.AddTo(collide.NewWorld(), allSolid(i%2 == 0))
			assert.NoError(t, err)
			assert.Len(t, objects, []int{1, 16}[i%2])
		})
	}
	group.Wait()
}

func TestAHandlerMayAddALevel(t *testing.T) {
	lv, w := loadText(t, tmx(objectLayer(`<object type="GoldBar" x="50"/>`))), collide.NewWorld()
	collide.OnBegin(w, func(_, _ *Solid, _ *collide.Contact) {
		_, err := lv.AddTo(w, nil)
		assert.NoError(t, err)
	})
	for range 2 {
		require.NoError(t, w.Add(&Solid{}, shapes.Circle{Radius: 1}, mgl64.Vec2{}))
	}
	require.NoError(t, w.Step())
	assert.Equal(t, 3, w.Len())
}
