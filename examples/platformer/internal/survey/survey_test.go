package survey

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/level"
)

func load(t *testing.T, layers string) *level.Level {
	lv, err := level.Load(fstest.MapFS{"a": {Data: []byte(`<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
		<tileset tilewidth="16" tileheight="16"><tile id="1" type="stone"/><tile id="2" type="ladder"/>
		<tile id="3"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>` + layers + `</map>`)}}, "a")
	require.NoError(t, err)
	return lv
}

func tiles(name, cells string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + cells + `</data></layer>`
}

func TestTheGuessGoesByTheSurestSign(t *testing.T) {
	for layers, want := range map[string]string{
		tiles("Ground", "1,1") + tiles("Collisions", "1,0"):                    "Collisions",
		tiles("Background", "1,1") + tiles("Walls", "1,0"):                     "Walls",
		tiles("Solid", "2,3"):                                                  "stone",
		tiles("A", "1,1") + `<objectgroup><object type="wall"/></objectgroup>`: "wall",
		tiles("A", "1,1") + tiles("B", "4,0"):                                  "B",
		tiles("A", "1,1") + `<objectgroup name="B"><object/></objectgroup>`:    "A",
		`<objectgroup name="B"><object/></objectgroup>`:                        "B",
		"": "",
	} {
		s, err := New(load(t, layers), nil)
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(s.Solids, ","))
	}
}

func TestNamedSolidsMustBeInTheLevel(t *testing.T) {
	lv := load(t, tiles("Floor", "2,3"))
	s, err := New(lv, []string{"floor"})
	require.NoError(t, err)
	assert.True(t, s.InSolidLayer(level.Item{Layer: "Floor"}))
	_, err = New(lv, []string{"stone", "Flor"})
	assert.EqualError(t, err, `the level has nothing in a layer or of a class "Flor"; it has: Floor, ladder, stone`)
}

func TestALayerIsAlsoSolidByItsClassOrItsGroup(t *testing.T) {
	lv := load(t, `<group name="Cave"><group name="Deep">`+tiles("Floor", "1,0")+`</group>`+tiles("Roof", "1,0")+`</group>
		<objectgroup name="Boxes" class="Heavy"><object/></objectgroup>`)
	for name, want := range map[string][]string{"cave": {"Floor", "Roof"}, "Deep": {"Floor"}, "Heavy": {"Boxes"}} {
		s, err := New(lv, []string{name})
		require.NoError(t, err)
		var solid []string
		for it := range lv.Items() {
			if s.InSolidLayer(it) {
				solid = append(solid, it.Layer)
			}
		}
		assert.Equal(t, want, solid, name)
	}
}

func TestALargeHeroSetsTheScale(t *testing.T) {
	s, err := New(load(t, `<objectgroup><object name="spawn"/><object type="Player" width="40" height="100"/></objectgroup>`), nil)
	require.NoError(t, err)
	at, _ := s.Start()
	assert.Equal(t, mgl64.Vec2{20, 50}, at)
	assert.Equal(t, 50.0, s.Tile)
}
