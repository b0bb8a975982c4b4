package narrow

import "unsafe"

// An iface is how Go lays out a value of type any.
type iface struct{ typ, data unsafe.Pointer }

func unpack(shape any) iface { return *(*iface)(unsafe.Pointer(&shape)) }

var circleType unsafe.Pointer

// Point is the shape shapes.Circle{}.
var Point any

// Install is called once by package shapes, with its zero Circle.
func Install(circle any) { Point, circleType = circle, unpack(circle).typ }

// CircleRadius returns the radius of a shape whose type is exactly shapes.Circle.
func CircleRadius(shape any) (radius float64, ok bool) {
	if s := unpack(shape); s.typ == circleType {
		return *(*float64)(s.data), true
	}
	return 0, false
}
