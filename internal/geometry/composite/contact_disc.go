package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A circle's contact with a surface needs no search: it is at the point that is nearest to the centre.

func (p *Instance) isDisc() bool { return p.Convex != nil && len(p.Convex.V) == 1 }

// contactDisc is contact for an outline and a circle, whose centre may be inside.
func (s *Scratch) contactDisc(a, b *Instance, out *geom.Manifold) bool {
	disc, skin := b.piece(0), tolerance(a, b).Skin
	centre := pointAt(disc.World(disc.V[0]))
	inside := a.encloses(centre.Pos)
	query := boxtree.Query{Limit: disc.R, Margin: skin}
	if inside {
		query.Limit = math.Inf(1)
	}
	var nearest Piece
	g := convex.Gap{Sep: math.Inf(1)}
	eachPiece(&centre, a, &query, func(_, c Piece) {
		if h := convex.Measure(c.AsBody(&s.rooms[0]), &disc.Body); h.Sep < g.Sep {
			g, nearest = h, c
			query.Limit = min(query.Limit, max(0, g.Sep+disc.R))
		}
	})
	if math.IsInf(g.Sep, 1) || !inside && g.Sep > 0 && (disc.R > 0 || !s.contactPieces(&nearest, &disc, 0, out)) {
		return false
	}
	normal, depth, dist := g.Normal, max(0, -g.Sep), g.Sep+disc.R
	if inside {
		normal, depth = vec{}.Sub(normal), disc.R+max(0, dist)
	}
	if dist <= skin { // too near to tell a direction by
		if nearest.Line && nearest.Normal.Dot(normal) < 0 {
			normal = vec{}.Sub(nearest.Normal)
		} else {
			normal = nearest.Normal
		}
	}
	*out = geom.Manifold{Normal: normal, Depth: depth, Count: 1, PartA: nearest.Part, PartB: max(0, disc.Part)}
	out.Points[0] = g.OnA.AddScaled(normal, depth*-0.5)
	return true
}

// GridDisc is the fast path of Contact for a grid at a pose and a circle, and takes a third of its time.
// It is sure if the centre is clearly outside the tiles.
func (s *Scratch) GridDisc(f *Form, pos vec, rot geom.Rot, centre vec, radius float64, out *geom.Manifold) (touching, sure bool) {
	g, from := f.Grid, rot.Undo(centre.Sub(pos))
	tol := geom.TolerancesOf(geom.Tolerance(pos, f.Reach, centre, radius))
	edges, kept := g.appendEdges(s.around[:0], geom.Rect{Min: from, Max: from}.Grow(radius+tol.Margin), vec{})
	if s.around = edges; !kept || radius <= tol.Least {
		return false, false
	}
	nearest, nearestOpen, normal := math.Inf(1), math.Inf(1), vec{}
	for i := range edges {
		e := &edges[i].Edge
		distance, away := e.Distance(from)
		if distance < nearest {
			nearest = distance
		}
		if distance < nearestOpen && distance <= radius && e.Admits(away) {
			nearestOpen, normal = distance, away
		}
	}
	if nearest > radius {
		return false, g.isClear(from, tol.Margin)
	}
	if nearestOpen > nearest+tol.Skin || nearest <= tol.Least {
		return false, false
	}
	part, ok := g.partAt(from.AddScaled(normal, -nearestOpen), normal, tol.Least)
	out.Normal, out.Depth = vec{}.Add(rot.Apply(normal)), radius-nearestOpen
	out.Points[0], out.Points[1] = centre.AddScaled(out.Normal, float64(out.Depth*0.5)-radius), vec{}
	if !ok {
		grid := Instance{Form: f, Pos: pos, Rot: rot, Part: Alone}
		part = PartAt(&grid, edges[0].Label, centre.AddScaled(out.Normal, -nearestOpen), out.Normal)
	}
	out.PartA, out.PartB, out.Count = part, 0, 1
	return true, true
}
