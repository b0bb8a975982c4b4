package narrow

import (
	"github.com/carom/carom/internal/base/digest"
)

// A Tag names a kind of shape in a digest and in saved state. The numbers are
// part of the stored format, and never change.
type Tag byte

// The tags.
const (
	CustomTag Tag = iota
	CircleTag
	BoxTag
	SegmentTag
	CapsuleTag
	HullTag
	PolygonTag
	ChainTag
	CompoundTag
	GridTag
)

// Digest starts the digest of a shape of the tag's kind.
func (t Tag) Digest() digest.Digest { return digest.Of(uint64(t)) }

// Digest returns the hash of a valid shape's content, in constant time. All
// shapes that are or hold a custom one have the same.
func Digest(shape any) digest.Digest {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return CircleTag.Digest().Float(v.radius())
	case types.box:
		return BoxTag.Digest().Pair(v.box().w, v.box().h)
	case types.segment:
		return DigestPoints(SegmentTag, v.segment().a, v.segment().b)
	case types.capsule:
		return DigestPoints(CapsuleTag, v.segment().a, v.segment().b).Float(v.capsule().radius)
	default:
		if form := v.form(); form != nil && !form.Custom {
			return form.Digest
		}
		return CustomTag.Digest()
	}
}

// DigestPoints starts the digest of a shape that is made from points.
func DigestPoints(tag Tag, points ...vec) digest.Digest {
	d := tag.Digest()
	for _, p := range points {
		d = d.Pair(p.X, p.Y)
	}
	return d
}
