package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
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
	// Hardly any float64 lies on an edge that has been turned, even by half a turn, so a point within rounding counts.
	onEdge := disc.R == 0 && a.Rot.Sin != 0 && g.Sep <= tolerance(a, b).Crack
	if math.IsInf(g.Sep, 1) || !inside && !onEdge && g.Sep > 0 && (disc.R > 0 || !s.contactPieces(&nearest, &disc, 0, out)) {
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

// GridDisc is the fast path of Contact for a grid at a pose and a circle. It
// is sure if the centre is clearly outside the tiles, or not far under a flat face.
func (s *Scratch) GridDisc(f *Form, pos vec, rot geom.Rot, centre vec, radius float64, out *geom.Manifold) (touching, sure bool) {
	g, from := f.Grid, rot.Undo(centre.Sub(pos))
	tol, at := geom.TolerancesOf(geom.Tolerance(pos, f.Reach, centre, radius)), geom.Rect{Min: from, Max: from}
	if g.isClear(at.Grow(radius + tol.Margin)) {
		return false, true
	}
	reach, sunk := radius, g.isFull(cellOf(from.X*g.perCell.X, g.Cols), cellOf(from.Y*g.perCell.Y, g.Rows)) && g.covers(from)
	if sunk {
		reach = float64(2*radius) + g.Cell.Reach()
	}
	edges, kept := g.appendEdges(s.around[:0], at.Grow(reach+tol.Margin), vec{})
	if s.around = edges; !kept || radius <= tol.Least {
		return false, false
	}
	var height float64 // of the centre
	var normal vec
	if sunk {
		height, normal, sure = faceOver(edges, from, radius, g.Cell.Reach(), &tol)
	} else if height, normal, sure = nearestPoint(edges, from, radius, &tol); height > radius {
		return false, g.isClear(at.Grow(tol.Margin))
	}
	if !sure {
		return false, false
	}
	part, ok := g.partAt(from.AddScaled(normal, -height), normal, tol.Least)
	out.Normal, out.Depth = vec{}.Add(rot.Apply(normal)), radius-height
	out.Points[0], out.Points[1] = centre.AddScaled(out.Normal, float64(out.Depth*0.5)-radius), vec{}
	if !ok {
		grid := Instance{Form: f, Pos: pos, Rot: rot, Part: Alone}
		part = PartAt(&grid, edges[0].Label, centre.AddScaled(out.Normal, -height), out.Normal)
	}
	out.PartA, out.PartB, out.Count = part, 0, 1
	return true, true
}

// nearestPoint returns the distance from a circle's centre to some edges. If that is within
// its radius, it reports whether the centre is clearly on their open side, and gives the normal.
func nearestPoint(edges []Piece, centre vec, radius float64, tol *geom.Tolerances) (distance float64, normal vec, ok bool) {
	nearest, nearestOpen := math.Inf(1), math.Inf(1)
	for i := range edges {
		e := &edges[i].Edge
		distance, away := e.Distance(centre)
		if distance < nearest {
			nearest = distance
		}
		if distance < nearestOpen && distance <= radius && e.Admits(away) {
			nearestOpen, normal = distance, away
		}
	}
	if nearestOpen > nearest+tol.Skin {
		return nearest, normal, false
	}
	return nearestOpen, normal, nearest > tol.Least
}

// faceOver returns the height of a buried circle's centre over the nearest edge, and its normal. It reports whether
// that is clearly the nearest, is within a limit, and has room for the circle. Then no way out can be shorter.
func faceOver(edges []Piece, centre vec, radius, limit float64, tol *geom.Tolerances) (height float64, normal vec, ok bool) {
	nearest, second := math.Inf(1), limit
	for i := range edges {
		e := &edges[i].Edge
		distance, away := e.Distance(centre)
		if second = geom.Min(second, geom.Max(nearest, distance)); distance < nearest {
			nearest, normal, ok = distance, e.Normal, !e.Line && away == e.Normal.Neg()
		}
	}
	exit := centre.AddScaled(normal, nearest+radius)
	for i := 0; ok && i < len(edges); i++ {
		distance, _ := edges[i].Distance(exit)
		ok = distance >= radius-tol.Crack
	}
	return -nearest, normal, ok && nearest+tol.Least < second
}

// GridDiscCast is the fast path of Cast for a circle and a grid at a pose. It is sure if the move is short, the
// circle starts outside the tiles, and it clearly misses them or clearly runs into one face or one corner.
func (s *Scratch) GridDiscCast(f *Form, pos vec, rot geom.Rot, centre vec, radius float64, delta vec, out *geom.Hit) (hit, sure bool) {
	g, from, move := f.Grid, rot.Undo(centre.Sub(pos)), rot.Undo(delta)
	tol := geom.TolerancesOf(geom.Tolerance(pos, f.Reach, centre, radius))
	if radius <= tol.Least || move.Reach() > f.chunkSize || move.Reach() <= tol.Least {
		return false, false
	}
	edges, kept := g.appendEdges(s.around[:0], geom.Between(from, from.Add(move)).Grow(radius+tol.Least), vec{})
	if s.around = edges; !kept || !g.isClear(geom.Around(from).Grow(tol.Margin)) {
		return false, false
	}
	// doubt is the earliest time of a second hit, or of one that rounding could make or undo.
	length, first, doubt, normal, corner := move.Len(), math.Inf(1), math.Inf(1), vec{}, false
	offer := func(time float64, n vec, isCorner, sure bool) {
		switch {
		case !sure:
			doubt = geom.Min(doubt, time)
		case time < first:
			first, normal, corner, doubt = time, n, isCorner, geom.Min(doubt, first)
		default:
			doubt = geom.Min(doubt, time)
		}
	}
	for i := range edges {
		e := &edges[i].Edge
		if distance, _ := e.Distance(from); distance < radius-tol.Crack || e.Line {
			return false, false
		}
		if height, closing := e.Height(from)-radius, -e.Normal.Dot(move); closing > tol.Crack && height >= -tol.Crack && height-closing <= tol.Least {
			time := geom.Max(0, height/closing)
			at, along := from.AddScaled(move, time), e.Along()
			if inside := geom.Min(at.Sub(e.From).Dot(along), e.To.Sub(at).Dot(along)); inside >= -tol.Least {
				offer(time, e.Normal, false, inside > tol.Least && closing-height > tol.Least)
			}
		}
		// Each corner is the start of one edge.
		away := from.Sub(e.From)
		ahead, aside := -away.Dot(move)/length, math.Abs(away.Cross(move))/length
		if e.Joints[0]&surface.Convex != 0 && ahead > 0 && aside <= radius+tol.Least {
			chord := math.Sqrt(geom.Max(0, (radius-aside)*(radius+aside)))
			if way := geom.Max(0, ahead-chord); way <= length+tol.Least {
				n := away.AddScaled(move, way/length).Unit()
				offer(way/length, n, true, chord > radius/16 && way < length-float64(32*tol.Least) && e.Admits(n))
			}
		}
	}
	if math.IsInf(first, 1) || doubt <= first+(float64(geom.Glancing*radius)+tol.Least)/length {
		return false, math.IsInf(doubt, 1)
	}
	point := from.AddScaled(move, first).AddScaled(normal, -radius)
	part, ok := g.partAt(point, normal, tol.Least)
	normal = vec{}.Add(rot.Apply(normal))
	*out = geom.Hit{Fraction: first, Point: pos.Add(rot.Apply(point)), Normal: normal, Other: normal, Part: part, Corner: corner}
	return true, ok
}
