// Package composite answers queries on shapes that are made of many convex pieces.
//
// Every shape compiles to a [Form], which has two levels. A compound or a grid is
// a set of wholes, and any other shape is one whole. A whole is one convex piece,
// or an outline whose pieces are its edges. A solid outline is never cut into
// convex areas, so it has no inner edges that could give a normal; a winding
// number tells what is inside it.
//
// All queries find their pieces through pieces.go, so a new [Kind] is a case
// there. The files named sketch, grid_ray, grid_scan and grid_buried are fast paths
// that change no result.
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
}

// Opaque reports whether f's geometry is unknown.
func (f *Form) Opaque() bool { return f.Kind == OpaqueKind }

// HasParts reports whether f is made of other shapes.
func (f *Form) HasParts() bool { return f.Kind >= CompoundKind }

// AddMember appends a member to a compound. The caller builds the Tree.
func (f *Form) AddMember(m Instance) {
	f.Kind, f.Members, f.Custom = CompoundKind, append(f.Members, m), f.Custom || m.Custom
	f.Reach = max(f.Reach, m.Pos.Reach()+m.Reach)
	f.Radius = max(f.Radius, m.Pos.Len()+m.Radius)
	m.eachSample(func(sample Instance) {
		if indexOfType(f.Samples, sample.Shape) < 0 {
			f.Samples = append(f.Samples, sample)
		}
	})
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

// tolerance returns the distance between a and b that may be due to rounding.
func tolerance(a, b *Instance) float64 {
	return geom.Tolerance(a.Pos, a.Reach, b.Pos, b.Reach)
}
