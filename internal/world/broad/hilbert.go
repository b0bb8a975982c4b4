package broad

// hilbert returns how far along the curve a grid point lies.
func hilbert(x, y uint32) uint32 {
	high := uint32(turns[x&(31<<5)|y>>5&31])
	low := uint32(turns[high&3<<10|(x&31)<<5|y&31])
	return high>>2<<10 | low>>2
}

// turn maps the orientation of a square and, below it, one bit of x and one of
// y, to the orientation of that quarter and, below it, two bits of the curve.
var turn = func() (table [16]uint8) {
	for i := range table {
		swap, flip := i>>2&1, i>>3
		x, y := i>>1&1^flip, i&1^flip
		if swap == 1 {
			x, y = y, x
		}
		if y == 0 {
			swap, flip = swap^1, flip^x
		}
		table[i] = uint8(flip<<3 | swap<<2 | (3*x ^ y))
	}
	return table
}()

// turns maps an orientation and five bits of each axis to ten bits of the
// curve and, below them, the orientation of the square that they lead into.
var turns = func() (table [4 << 10]uint16) {
	for i := range table {
		orientation, along := i>>10, 0
		for b := 4; b >= 0; b-- {
			next := int(turn[orientation<<2|i>>(5+b)&1<<1|i>>b&1])
			orientation, along = next>>2, along<<2|next&3
		}
		table[i] = uint16(along<<2 | orientation)
	}
	return table
}()
