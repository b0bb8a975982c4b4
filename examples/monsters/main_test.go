package main

import (
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func Example() {
	if err := run(builtIn, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// arrow against goblin: 5 HP -> 3
	// arrow against mummy: 12 HP -> 10
	// torch against mummy: 12 HP -> 6
	// arrow against ghost: 8 HP -> 8
	// torch against ghost: 8 HP -> 2
}

// edited returns the built-in file with one more entry at the end of each list that is given one.
func edited(breed, rule, attack string) []byte {
	lists := strings.Split(strings.ReplaceAll(string(builtIn), "\r", ""), "\n  ]")
	for i, entry := range []string{breed, rule, attack} {
		if entry != "" {
			lists[i] += "," + entry
		}
	}
	return []byte(strings.Join(lists, "]"))
}

func TestANewMonsterNeedsNoGo(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(edited(`{"name": "lich", "parents": ["undead"], "hp": 30}`, "", `{"attacker": "torch", "target": "lich"}`), &out))
	assert.Contains(t, out.String(), "torch against lich: 30 HP -> 24")
}

func TestBadDataNamesItsFault(t *testing.T) {
	for want, data := range map[string][]byte{
		`a parent of imp: .*"undaed"; the nearest are undead`: edited(`{"name": "imp", "parents": ["undaed"]}`, "", ""),
		`"goblin".* already defined .* the parents monster`:   edited(`{"name": "goblin", "parents": ["undead"]}`, "", ""),
		`the name is empty`:                             edited(`{}`, "", ""),
		`unknown field "parent"`:                        edited(`{"name": "imp", "parent": "monster"}`, "", ""),
		`axe against goblin: `:                          edited("", `{"attacker": "axe", "target": "goblin"}`, ""),
		`\(mummy, torch\) is ambiguous`:                 edited("", `{"attacker": "weapon", "target": "mummy"}`, ""),
		`(?s)\(ghost, torch\) is ambiguous.*remove one`: edited("", `{"attacker": "torch", "target": "undead"}`, ""),
		`cannot make a \*main.Entity a collide.Body`:    edited("", "", `{"attacker": "arrow", "target": "collide.Body"}`),
	} {
		assert.Regexp(t, want, run(data, io.Discard))
	}
}
