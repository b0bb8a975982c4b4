package geom

// A Touch is how two shapes meet during a step.
type Touch struct {
	Manifold
	Fraction float64 // of the step; 1 for shapes that are tested where they stand
	Passed   bool    // they no longer touch at the end of their paths
}
