package shapes_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

type caseShape struct {
	Points []vec
	Radius float64
	Pos    vec
	Angle  float64
}

func (c caseShape) pose() shapes.Pose { return shapes.Pose{Pos: c.Pos, Angle: c.Angle} }

// spellings returns every way to write the shape.
func (c caseShape) spellings() []shapes.Shape {
	if len(c.Points) == 0 {
		return []shapes.Shape{nil}
	}
	hull := must(shapes.NewHull(c.Points, c.Radius))
	all := []shapes.Shape{hull, disguised{hull}, must(shapes.NewCompound(shapes.Part{Shape: hull}))}
	if c.Radius == 0 {
		all = append(all, must(shapes.NewPolygon(c.Points)))
	}
	switch first := c.Points[0]; {
	case len(c.Points) == 1 && first == vec{}:
		all = append(all, shapes.Circle{Radius: c.Radius})
	case len(c.Points) == 2 && c.Radius == 0:
		all = append(all, shapes.Segment{A: first, B: c.Points[1]}, must(shapes.NewChain(c.Points)))
	case len(c.Points) == 2:
		all = append(all, shapes.Capsule{A: first, B: c.Points[1], Radius: c.Radius})
	case len(c.Points) == 4 && c.Points[2] == first.Mul(-1) && c.Points[1] == vec{-first[0], first[1]}:
		all = append(all, shapes.Box{W: -2 * first[0], H: -2 * first[1]})
	}
	return all
}

type geometryCase struct {
	ID, Query     string
	A, B          caseShape
	Origin, Delta vec
	Tol           float64
	Want          struct {
		Touch, Hit           bool
		Separation, Fraction float64
		Normal               *vec
	}
}

func (c geometryCase) check(t *testing.T, a, b shapes.Shape) {
	var normal vec
	if c.Query == "contact" {
		m, touching := shapes.Contact(a, c.A.pose(), b, c.B.pose())
		d, onA, onB := shapes.Distance(a, c.A.pose(), b, c.B.pose())
		require.Equal(t, c.Want.Touch, touching, "%T, %T", a, b)
		assert.InDelta(t, c.Want.Separation, d-m.Depth, c.Tol, "%T, %T", a, b)
		normal = m.Normal
		if !touching {
			normal = onB.Sub(onA).Normalize()
		}
	} else {
		h, hit := shapes.Ray(a, c.A.pose(), c.Origin, c.Delta)
		if c.Query == "cast" {
			h, hit = shapes.Cast(a, c.A.pose(), c.Delta, b, c.B.pose())
		}
		require.Equal(t, c.Want.Hit, hit, "%T, %T", a, b)
		assert.InDelta(t, c.Want.Fraction, h.Fraction, c.Tol, "%T, %T", a, b)
		normal = h.Normal
	}
	if c.Want.Normal != nil {
		assert.InDelta(t, 0, normal.Sub(*c.Want.Normal).Len(), max(c.Tol, normalTolerance(a, b)), "%T, %T: normal %v", a, b, normal)
	}
}

func TestReportedCases(t *testing.T) {
	var cases []geometryCase
	require.NoError(t, json.Unmarshal(must(os.ReadFile("testdata/geometry.json")), &cases))
	require.NotEmpty(t, cases)
	for _, c := range cases {
		t.Run(c.ID, func(t *testing.T) {
			for _, a := range c.A.spellings() {
				for _, b := range c.B.spellings() {
					c.check(t, a, b)
				}
			}
		})
	}
}

func TestRealOutlines(t *testing.T) {
	path := os.Getenv("CAROM_OUTLINES")
	if path == "" {
		t.Skip("CAROM_OUTLINES does not name a file of outlines")
	}
	var outlines []struct {
		Name   string
		Points []vec
		Simple bool
		Probes [][3]float64
	}
	require.NoError(t, json.Unmarshal(must(os.ReadFile(path)), &outlines))
	require.NotEmpty(t, outlines)
	for _, o := range outlines {
		t.Run(o.Name, func(t *testing.T) {
			polygon, err := shapes.NewPolygon(o.Points)
			if err != nil && !o.Simple && o.Name != "tridol3" {
				require.ErrorContains(t, err, "crosses itself at (")
				return
			}
			require.NoError(t, err)
			for _, probe := range o.Probes {
				at := vec{probe[0], probe[1]}
				d, _, _ := shapes.Distance(polygon, shapes.Pose{}, shapes.Circle{}, shapes.Pose{Pos: at})
				assert.InDelta(t, probe[2], d, 1e-9, "distance to %v", at)
				assert.Equal(t, probe[2] == 0, shapes.Contains(polygon, shapes.Pose{}, at), "contains %v", at)
			}
			for _, p := range o.Points {
				assert.True(t, shapes.Contains(polygon, shapes.Pose{}, p), "contains its own %v", p)
			}
		})
	}
}
