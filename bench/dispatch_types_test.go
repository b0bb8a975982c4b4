package bench_test

import "slices"

// Each T makes four more types, which fall back to their parents' handlers.
type (
	shipChild[T any] struct{ ship }
	rockChild[T any] struct{ rock }
	shotChild[T any] struct{ shot }
	wallChild[T any] struct{ wall }
)

// fiveHundredTypes returns one object of each, with the four parents in turn.
func fiveHundredTypes() []any {
	return slices.Concat(hundredTypes[int8](), hundredTypes[int16](), hundredTypes[int32](), hundredTypes[int64](), hundredTypes[int]())
}

func hundredTypes[T any]() []any {
	return slices.Concat(twentyTypes[[1]T](), twentyTypes[[2]T](), twentyTypes[[3]T](), twentyTypes[[4]T](), twentyTypes[[5]T]())
}

func twentyTypes[T any]() []any {
	return slices.Concat(fourTypes[*[1]T](), fourTypes[*[2]T](), fourTypes[*[3]T](), fourTypes[*[4]T](), fourTypes[*[5]T]())
}

func fourTypes[T any]() []any {
	return []any{&shipChild[T]{ship{1}}, &rockChild[T]{rock{2}}, &shotChild[T]{shot{3}}, &wallChild[T]{wall{4}}}
}

// Two lines of descent, numbered by how far each type is from its handlers.
type (
	ship1 struct{ ship }
	ship2 struct{ ship1 }
	ship3 struct{ ship2 }
	ship4 struct{ ship3 }
	ship5 struct{ ship4 }
	ship6 struct{ ship5 }
	ship7 struct{ ship6 }
	ship8 struct{ ship7 }

	rock1 struct{ rock }
	rock2 struct{ rock1 }
	rock3 struct{ rock2 }
	rock4 struct{ rock3 }
	rock5 struct{ rock4 }
	rock6 struct{ rock5 }
	rock7 struct{ rock6 }
	rock8 struct{ rock7 }
)
