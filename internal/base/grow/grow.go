// Package grow resizes the slices that a world keeps per body. It leaves less
// slack than append, which matters when there are a million bodies.
package grow

// To returns s with length n and its contents kept. Elements past the old
// length may hold what they held before.
func To[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return append(make([]T, 0, max(n+n/32, cap(s)+cap(s)/8)+16), s...)[:n]
}

// Append is the built-in append for one element.
func Append[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = To(s, len(s)+1)[:len(s)]
	}
	return append(s, v)
}
