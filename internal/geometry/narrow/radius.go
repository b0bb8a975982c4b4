package narrow

import "math"

// BoundingRadius returns the radius of a circle about the origin that holds a
// valid shape, within rounding. It is +Inf for a shape that is not built in
// through all its parts.
func BoundingRadius(shape any) float64 {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return v.radius()
	case types.box:
		return v.box().half().Len()
	case types.segment:
		return max(v.segment().a.Len(), v.segment().b.Len())
	case types.capsule:
		return max(v.segment().a.Len(), v.segment().b.Len()) + v.capsule().radius
	default:
		if form := v.form(); form != nil && !form.Opaque() && !form.Custom {
			return form.Radius
		}
		return math.Inf(1)
	}
}
