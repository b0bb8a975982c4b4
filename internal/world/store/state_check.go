package store

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// leeway is how many times a setter's limit a recorded move or turn may be. The
// limits hold for each call, and rounding or a second call can go past them.
const leeway = 4

// Check says why no store could be in the state, but for its shapes. It takes
// for granted that the numbers are finite, the IDs rise, and types and moments are in range.
func (st *State) Check() error {
	for i := range st.Records {
		if err := st.checkRecord(&st.Records[i]); err != nil {
			return fmt.Errorf("object %d: %w", st.Records[i].ID, err)
		}
	}
	_, err := st.roots()
	return err
}

func (st *State) checkRecord(r *Record) error {
	if err := space.CheckPosition(r.Pose.Pos); err != nil {
		return err
	}
	if a := r.Attachment; a != nil {
		if parent, ok := st.Index(a.Parent); !ok || st.Records[parent].Removed && !r.Removed {
			return fmt.Errorf("its parent, object %d, is not in the world", a.Parent)
		}
	}
	if r.Removed {
		return nil
	}
	end := r.Pose.Pos
	if st.Torus.Fold(end) != end {
		return fmt.Errorf("the position (%v, %v) is outside the torus", end.X, end.Y)
	}
	var err error
	if a := r.Attachment; a != nil {
		end, err = a.Local.Pos, st.checkMove(a.Local.Pos, 0)
	}
	if stance := r.Stance; stance != nil {
		if ground, ok := st.Index(stance.Ground); !ok || st.Records[ground].Removed || stance.Ground == r.ID {
			return fmt.Errorf("its ground, object %d, is not another object in the world", stance.Ground)
		}
		err = cmp.Or(err, space.CheckPosition(stance.Pose.Pos.Scale(1.0/leeway)))
	}
	if m := r.Motion; m != nil {
		err = cmp.Or(err, st.checkMove(end.Sub(m.From), m.Turn))
		for _, c := range m.Checkpoints {
			err = cmp.Or(err, st.checkMove(c.Moved, c.Turn))
		}
	}
	return err
}

func (st *State) checkMove(move geom.Vec, turn float64) error {
	if math.Abs(turn) > leeway*space.MaxTurn {
		return errTooManyTurns
	}
	return st.Torus.CheckDelta(move.Scale(1.0 / leeway))
}

// roots returns, for each record, the index of the one at the top of its family.
func (st *State) roots() ([]int, error) {
	const unknown, onTheWay = -1, -2
	roots := slices.Repeat([]int{unknown}, len(st.Records))
	var way []int
	for at := range st.Records {
		way = way[:0]
		for roots[at] == unknown && st.Records[at].Attachment != nil {
			roots[at], way = onTheWay, append(way, at)
			at, _ = st.Index(st.Records[at].Attachment.Parent)
		}
		switch roots[at] {
		case onTheWay:
			return nil, fmt.Errorf("object %d is attached to itself, through its parents", st.Records[at].ID)
		case unknown:
			roots[at] = at
		}
		for _, below := range way {
			roots[below] = roots[at]
		}
	}
	return roots, nil
}

// CheckShapes says why no store could hold the shapes of the state.
func (st *State) CheckShapes() error {
	// A child turns with its parent unchecked, so a shape that fitted the torus
	// once is only sure to fit within its diagonal.
	side := st.Torus.Size.Len()
	room := space.Tester{Torus: space.Torus{Size: geom.Vec{X: side, Y: side}}}
	var leaves leafTypes
	for i := range st.Records {
		r := &st.Records[i]
		_, err := narrow.Validate(r.Shape)
		if err == nil && !r.Removed {
			// The first test spares a walk through a large shape for each object that shares it.
			if !room.FitsAtAnyAngle(r.Shape) && room.CheckFit(narrow.Placed{Shape: r.Shape, Rot: geom.NewRot(r.Pose.Angle), Angle: r.Pose.Angle}, 1) != nil {
				err = errors.New("its shape is too large for the torus, or too far from its own origin")
			}
			err = cmp.Or(err, leaves.admit(r.Shape))
		}
		if err != nil {
			return fmt.Errorf("object %d: %w", r.ID, err)
		}
	}
	return nil
}

// leafTypes has one shape of each Go type among the parts of some bodies.
type leafTypes []any

// admit checks that one more body's shape has an algorithm for each of the others.
func (t *leafTypes) admit(shape any) error {
	others := *t
	for leaf := range narrow.Leaves(shape) {
		for _, other := range others {
			if err := narrow.CanPair(leaf, other); err != nil {
				return err
			}
		}
		if !slices.ContainsFunc(*t, func(known any) bool { return reflect.TypeOf(known) == reflect.TypeOf(leaf) }) {
			*t = append(*t, leaf)
		}
	}
	return nil
}
