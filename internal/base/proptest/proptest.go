// Package proptest runs the project's property tests. Only tests import it.
//
// They are seeded, so that a run is the same every time. -rapid.seed picks other
// cases, and CAROM_EFFORT=100 in the environment tries 100 times as many.
package proptest

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Check tries a property on so many random cases; under -short, rapid takes a fifth of them.
// Tests that call it must not run in parallel, since rapid reads its settings from flags.
func Check(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	if effort, err := strconv.Atoi(os.Getenv("CAROM_EFFORT")); err == nil {
		cases *= effort
	}
	settings := map[string]string{"rapid.checks": strconv.Itoa(cases), "rapid.nofailfile": "true"}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		settings["rapid.seed"] = "1"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
