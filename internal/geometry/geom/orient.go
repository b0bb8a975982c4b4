package geom

import "math"

// Orient returns +1 if c lies to the left of the line from a to b, -1 if to the
// right and 0 if on it. It is exact for coordinates that are 0 or at least Tiny.
func Orient(a, b, c Vec) int {
	u, v := b.Sub(a), c.Sub(a)
	left, right := float64(u.X*v.Y), float64(u.Y*v.X)
	doubt := float64((math.Abs(left) + math.Abs(right)) * 0x1p-50)
	switch det := left - right; {
	case det > doubt:
		return 1
	case det < -doubt:
		return -1
	case doubt == 0 || b == c:
		return 0
	}
	return orientExactly(a, b, c)
}

// orientExactly sums the determinant as floats that do not overlap, from the
// smallest to the largest, so that the last nonzero one has its sign.
func orientExactly(a, b, c Vec) int {
	var buffer [12]float64
	sum := buffer[:0]
	for _, f := range [6][2]float64{{a.X, b.Y}, {-a.Y, b.X}, {b.X, c.Y}, {-b.Y, c.X}, {c.X, a.Y}, {-c.Y, a.X}} {
		for _, x := range exactProduct(f[0], f[1]) {
			for i := range sum {
				x, sum[i] = exactSum(x, sum[i])
			}
			sum = append(sum, x)
		}
	}
	for i := len(sum) - 1; i >= 0; i-- {
		if sum[i] != 0 {
			return int(math.Copysign(1, sum[i]))
		}
	}
	return 0
}

func exactSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// exactProduct returns two floats whose sum is a*b.
func exactProduct(a, b float64) [2]float64 {
	product := float64(a * b)
	ah, al := halves(a)
	bh, bl := halves(b)
	return [2]float64{float64(ah*bh) - product + float64(ah*bl) + float64(al*bh) + float64(al*bl), product}
}

// halves splits x into two floats of 26 bits, whose products are exact.
func halves(x float64) (high, low float64) {
	c := float64(x * (1<<27 + 1))
	high = c - (c - x)
	return high, x - high
}
