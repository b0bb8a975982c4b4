package shapes

// CheckTable reports ambiguities among the contact algorithms.
func CheckTable() error { return algorithms.Check() }
