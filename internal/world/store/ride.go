package store

import (
	"iter"

	"github.com/carom/carom/internal/world/space"
)

// A body whose last slide ended on a floor is a rider of that ground. It remembers
// the pose that the ground had then, so Ride can follow any ground, whenever and
// however often that has moved. A teleport is not motion, so SetPos and SetAngle
// bring the remembered pose up to date. For that, a ground lists its riders.

// A ride is a body's part in this, as a rider and as a ground.
type ride struct {
	ground                   link
	groundPose               space.Pose
	previousRider, nextRider link // on the same ground
	firstRider               link // of this body
}

// A Stance is the saved form of a ride.
type Stance struct {
	Ground uint64     // an ID
	Pose   space.Pose // of the ground, before the motion that the rider has yet to follow
}

// NoteSlid notes that b, which need not be in s, has met all the motion so far,
// and stands on a ground of s, or on none if that is nil.
func (s *Store) NoteSlid(b, ground *Body) {
	b.seen = s.mark()
	s.PlaceAll() // the next slide of a crowd opens no new query
	if b.store == nil {
		return
	}
	b.store.revise(b.slot)
	if b.store == s && ground != nil {
		s.mount(b.slot, ground.slot, ground.Pose())
	} else {
		b.store.dismount(b.slot)
	}
}

// RidePath fills out with the motion of a ground in s that a rider is to follow.
func (s *Store) RidePath(ground, rider *Body, out *space.Path) {
	s.UnseenPath(ground, rider, out)
	if rider.store != s || s.member(rider.slot).ground != linkTo(ground.slot) {
		return
	}
	from, to := s.members[rider.slot].groundPose, ground.Pose()
	if torus := s.Torus(); torus.Wraps() && from.Pos != to.Pos {
		// Only a swept path can tell a move of over half a lap from a shorter one the other way.
		from.Pos = out.From.Add(torus.Shortest(from.Pos.Sub(out.From)))
	}
	out.SetLine(from.Pos, to.Pos, to.Angle, to.Angle-from.Angle, 0)
}

func (s *Store) mount(slot, ground uint32, pose space.Pose) {
	s.growMembers(max(slot, ground))
	m, under := &s.members[slot], &s.members[ground]
	if m.ground != linkTo(ground) {
		s.dismount(slot)
		m.ground, m.nextRider = linkTo(ground), under.firstRider
		if m.nextRider != none {
			s.editRide(m.nextRider).previousRider = linkTo(slot)
		}
		s.editRide(m.ground).firstRider = linkTo(slot)
		s.entries[slot].flags |= inRide
		s.entries[ground].flags |= inRide
		s.childIsRidden = s.childIsRidden || under.parent != none
	}
	m.groundPose = pose
}

func (s *Store) dismount(slot uint32) {
	if int(slot) >= len(s.members) || s.members[slot].ground == none {
		return
	}
	r := s.editRide(linkTo(slot))
	if r.previousRider == none {
		s.editRide(r.ground).firstRider = r.nextRider
	} else {
		s.editRide(r.previousRider).nextRider = r.nextRider
	}
	if r.nextRider != none {
		s.editRide(r.nextRider).previousRider = r.previousRider
	}
	*r = ride{firstRider: r.firstRider}
}

// endRides takes a body that is being removed off its ground, and its riders off it.
func (s *Store) endRides(slot uint32) {
	s.dismount(slot)
	for s.member(slot).firstRider != none {
		s.dismount(s.members[slot].firstRider.slot())
	}
}

// editRide returns the ride of a body, for the caller to change.
func (s *Store) editRide(body link) *ride {
	s.revise(body.slot())
	return &s.members[body.slot()].ride
}

// ridesOn yields the ride of each rider of a ground, for the caller to change.
func (s *Store) ridesOn(ground uint32) iter.Seq[*ride] {
	return func(yield func(*ride) bool) {
		for at := s.member(ground).firstRider; at != none && yield(s.editRide(at)); {
			at = s.members[at.slot()].nextRider
		}
	}
}

// restartRides follows a teleport of b. Neither its own motion so far nor its ground's is ridden any more.
func (s *Store) restartRides(b *Body) {
	if s.entries[b.slot].flags&inRide == 0 {
		return
	}
	if ground := s.members[b.slot].ground; ground != none {
		s.placeOne(ground.slot())
		s.editRide(linkTo(b.slot)).groundPose = s.entries[ground.slot()].body.Pose()
	}
	for r := range s.ridesOn(b.slot) {
		r.groundPose = b.Pose()
	}
}

// setAngle turns b at a jump, which also makes its children jump. Their riders
// follow none of that, nor the turns so far, but they still follow the moves.
func (s *Store) setAngle(b *Body, radians float64) {
	s.forgetTurn(b.slot)
	s.editRidesBelow(b.slot, func(r *ride, now space.Pose) { r.groundPose.Pos = r.groundPose.Pos.Sub(now.Pos) })
	b.face(radians)
	s.editRidesBelow(b.slot, func(r *ride, now space.Pose) {
		r.groundPose = space.Pose{Pos: r.groundPose.Pos.Add(now.Pos), Angle: now.Angle}
	})
}

// editRidesBelow calls edit for each ride on a body or its descendants, with the pose of that ground.
func (s *Store) editRidesBelow(top uint32, edit func(*ride, space.Pose)) {
	for at := linkTo(top); at != none; at = s.after(at, top) {
		for r := range s.ridesOn(at.slot()) {
			s.placeOne(at.slot())
			edit(r, s.entries[at.slot()].body.Pose())
		}
		if !s.childIsRidden || s.member(top).child == none {
			return
		}
	}
}

// stance returns the saved form of a body's ride, or nil.
func (s *Store) stance(slot uint32) *Stance {
	if m := s.member(slot); m.ground != none {
		return &Stance{s.entries[m.ground.slot()].added, m.groundPose}
	}
	return nil
}
