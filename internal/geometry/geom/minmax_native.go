//go:build !wasm

package geom

// Min is the built-in min. Use it in hot code, since in WebAssembly the
// built-in is a call into the runtime, and this is not.
func Min(a, b float64) float64 { return min(a, b) }

// Max is to max what [Min] is to min.
func Max(a, b float64) float64 { return max(a, b) }
