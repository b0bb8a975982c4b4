// Package composite answers queries on shapes that are made of many convex pieces.
//
// Every shape compiles to a [Form], which has two levels. A compound or a grid is
// a set of wholes, and any other shape is one whole. A whole is one convex piece,
// or an outline whose pieces are its edges. A solid outline is never cut into
// convex areas, so it has no inner edges that could give a normal; a winding
// number tells what is inside it.
//
// Contacts and casts read the exposed surface of each shape, which surface.go gives.
// Rays and distances go by the pieces themselves, which pieces.go finds. So a new [Kind]
// is a case in those two. The files named outline_small, grid_ray and grid_trace are fast
// paths that change no result.
package composite

import (
	"reflect"
	"slices"

	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// A Kind says which fields of a Form hold its geometry.
type Kind uint8

// The kinds of Form.
const (
	OpaqueKind   Kind = iota // none: only a handler can tell what touches it
	ConvexKind               // Convex, and Outline too if its edges have part numbers
	OutlineKind              // Outline
	CompoundKind             // Members
	GridKind                 // Grid
)

// A Form is a shape compiled for queries.
type Form struct {
	Kind    Kind
	Custom  bool // the shape, or a part of it, has a type from outside the library
	Convex  *convex.Poly
	Outline *Outline
	Grid    *Grid
	Members []Instance
	Samples []Instance   // of a compound or a grid: one whole of each Go type
	Tree    boxtree.Tree // over the members or the edges, else one box
	Reach   float64      // about the size of the largest coordinate
	Radius  float64      // of a circle about the origin that holds it; not set if Custom

	// Digest is the hash of what a constructor made the shape from. It means nothing if Custom.
	Digest digest.Digest

	kept             *kept        // the surface of a compound that keeps one
	facets           *convex.Poly // of a custom part that is a plain polygon
	hasConcaveMember bool         // some member has a surface of its own
	chunkSize        float64      // the size of a chunk, if it is or holds a grid
}

// Opaque reports whether f's geometry is unknown.
func (f *Form) Opaque() bool { return f.Kind == OpaqueKind }

// HasParts reports whether f is made of other shapes.
func (f *Form) HasParts() bool { return f.Kind >= CompoundKind }

// AddMember appends a member to a compound. The caller builds the Tree.
func (f *Form) AddMember(m Instance) {
	f.Kind, f.Members, f.Custom = CompoundKind, append(f.Members, m), f.Custom || m.Custom
	f.Reach = max(f.Reach, m.Pos.Reach()+m.Reach)
	f.chunkSize, f.hasConcaveMember = max(f.chunkSize, m.chunkSize), f.hasConcaveMember || m.Kind > ConvexKind
	f.Radius = max(f.Radius, m.Pos.Len()+m.Radius)
	m.eachSample(func(sample Instance) {
		if indexOfType(f.Samples, sample.Shape) < 0 {
			f.Samples = append(f.Samples, sample)
		}
	})
}

// Reset empties a compound, and keeps its memory.
func (f *Form) Reset() {
	f.Members, f.Samples, f.Tree = f.Members[:0], f.Samples[:0], f.Tree[:0]
	f.Custom, f.hasConcaveMember, f.Reach, f.Radius, f.chunkSize = false, false, 0, 0, 0
}

func indexOfType(samples []Instance, shape any) int {
	return slices.IndexFunc(samples, func(s Instance) bool { return reflect.TypeOf(s.Shape) == reflect.TypeOf(shape) })
}

// An Instance is a Form at a pose.
type Instance struct {
	*Form
	Shape  any // what the Form was made from
	Pos    vec
	Rot    geom.Rot
	Angle  float64
	Part   int32 // which part of a compound or a grid it is, or [Alone]
	Member int32 // which shape of a group it belongs to
}

// Alone is the Part of a shape that is in no compound or grid.
const Alone = -1

// Carry returns a member, whose pose is relative to p, at its pose in the world.
// Where parts nest, the outermost one gives the number.
func (p *Instance) Carry(member *Instance) Instance {
	pos, part := p.Pos.Add(p.Rot.Apply(member.Pos)), p.Part
	if part == Alone {
		part = member.Part
	}
	return Instance{member.Form, member.Shape, pos, p.Rot.Mul(member.Rot), p.Angle + member.Angle, part, max(p.Member, member.Member)}
}

// eachSample visits one whole of each Go type in p.
func (p *Instance) eachSample(visit func(Instance)) {
	if !p.HasParts() {
		visit(*p)
	}
	for _, sample := range p.Samples {
		visit(sample)
	}
}

// Nothing is a form that touches nothing: a grid with no tiles.
var Nothing = Form{Kind: GridKind, Grid: new(Grid), Tree: make(boxtree.Tree, 1)}

var pointForm = Form{Kind: ConvexKind, Convex: convex.Point(vec{}).Poly, Tree: make(boxtree.Tree, 1)}

func pointAt(p vec) Instance {
	return Instance{Form: &pointForm, Pos: p, Rot: geom.Identity, Part: Alone}
}

func (p *Instance) local(world vec) vec { return p.Rot.Undo(world.Sub(p.Pos)) }

func atOrigin(f *Form) Instance { return Instance{Form: f, Rot: geom.Identity, Part: Alone} }

// Box returns a box around p, which is loose if p is turned.
func (p *Instance) Box() geom.Rect {
	mid, half := p.Pos.Add(p.Rot.Apply(p.Tree[0].Mid)), p.Rot.Span(p.Tree[0].Half)
	return geom.Rect{Min: mid.Sub(half), Max: mid.Add(half)}
}

// findFacets has a custom convex part count as the polygon that it is, if it has few corners.
// Its sides are then edges of the surface, and it makes no seams with its neighbours.
func (f *Form) findFacets() {
	const mostCorners = 64
	if f.Kind != ConvexKind || f.Convex.Smooth == nil || f.facets != nil {
		return
	}
	if corners, ok := f.Convex.Flatten(nil, float64(f.Reach*geom.Rounding/16), mostCorners); ok {
		f.facets = new(convex.Hull(corners, 0))
	}
}

// tolerance returns the lengths that may be due to rounding between a and b.
func tolerance(a, b *Instance) geom.Tolerances {
	return geom.TolerancesOf(geom.Tolerance(a.Pos, a.Reach, b.Pos, b.Reach))
}
