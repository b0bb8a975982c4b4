// Package digest hashes numbers quickly, to the same bits on every target. It
// tells apart contents that differ by accident, and is no defence against forgery.
package digest

import "math"

// A Digest is the hash of a sequence of numbers. Changing any one of them
// always changes it. The sum of several digests is the hash of a set.
type Digest uint64

// Of starts a sequence with a number.
func Of(x uint64) Digest { return Digest(0x243F6A8885A308D3).Uint(x) }

// Uint returns the digest of the sequence with x added.
func (d Digest) Uint(x uint64) Digest {
	d = (d ^ Digest(x)) * 0x9E3779B97F4A7C15
	return d ^ d>>32
}

// Float adds the bits of x.
func (d Digest) Float(x float64) Digest { return d.Uint(math.Float64bits(x)) }

// Pair adds the bits of x and y.
func (d Digest) Pair(x, y float64) Digest { return d.Float(x).Float(y) }

// Text adds a string.
func (d Digest) Text(s string) Digest {
	for i := range len(s) {
		d = d.Uint(uint64(s[i]))
	}
	return d.Uint(uint64(len(s)) << 8)
}

// Member returns d as a term of a sum. It stirs the last number in well, so
// that like changes to two members do not cancel.
func (d Digest) Member() Digest { return d.Uint(0).Uint(0) }
