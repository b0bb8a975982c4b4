package main

import (
	"cmp"

	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/bench/peers/internal/chipmunk"
)

// A trial is one row of the table.
type trial struct {
	scene.Spec
	// hash is the best that was found for Chipmunk.
	hash chipmunk.Index
	// rays, if not 0, is how many are cast in place of each step.
	rays int
}

var swarmHash = chipmunk.Index{Cell: 3, SlotsPerBody: 10}

// hashes has the scenes that swarmHash does not suit.
var hashes = map[string]chipmunk.Index{
	"mixed":   {Cell: 6, SlotsPerBody: 10},
	"level":   {Cell: 2, SlotsPerBody: 10},
	"bullets": {Cell: 0.5, SlotsPerBody: 10},
	"needles": {Cell: 12, SlotsPerBody: 10},
	"pixels":  {Cell: 32 * swarmHash.Cell, SlotsPerBody: swarmHash.SlotsPerBody},
}

func allTrials() (trials []trial) {
	for _, spec := range scene.All {
		t := trial{Spec: spec, hash: cmp.Or(hashes[spec.Name], swarmHash)}
		trials = append(trials, t)
		if spec.Name == "level" {
			spec.Name = "rays"
			trials = append(trials, trial{Spec: spec, rays: 1000})
		}
	}
	return trials
}
