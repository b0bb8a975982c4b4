package shapes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func TestEllipseInAWorld(t *testing.T) {
	type egg struct{ collide.Body }
	type ball struct{ collide.Body }
	world, e, circle := collide.NewWorld(), Ellipse{2, 1}, shapes.Circle{Radius: 1}
	first, second, third := &egg{}, &ball{}, &ball{}
	var got shapes.Manifold
	collide.OnTouch(world, func(_ *egg, _ *ball, c *collide.Contact) { got = c.Manifold })
	require.NoError(t, world.Add(first, e, vec{}))
	require.NoError(t, world.Add(second, circle, vec{2.5, 0.5}))
	require.NoError(t, world.Step())
	want, touching := shapes.Contact(e, shapes.Pose{}, circle, at(2.5, 0.5))
	require.True(t, touching)
	assert.Equal(t, want, got)

	defer shapes.RegisterContact(marker[shapes.Circle, Ellipse](7)).Remove()
	require.NoError(t, world.Add(third, circle, second.Pos()))
	touching, err := world.Collide(third, first)
	require.NoError(t, err)
	assert.True(t, touching)
	assert.Equal(t, 7.0, got.Depth)
}
