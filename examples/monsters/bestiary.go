package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
)

// An Entity is any monster or weapon. Its Tag says which.
type Entity struct {
	collide.Body
	meta.Tag
	HP int
}

// A bestiary is the contents of a file such as monsters.json.
type bestiary struct {
	Types   []breed // each after its parents
	Rules   []rule
	Attacks []pair // to try the rules out on
}

type breed struct {
	Name    string
	Parents []string
	HP      int
}

type pair struct{ Attacker, Target string }

type rule struct {
	pair
	Damage int
	Next   bool // the rule that this one overrides runs too
	Ignore bool // the two pass through each other
}

func readBestiary(r io.Reader) (*bestiary, error) {
	decoder := json.NewDecoder(r)
	decoder.DisallowUnknownFields()
	var b bestiary
	if err := decoder.Decode(&b); err != nil {
		return nil, fmt.Errorf("cannot read the bestiary: %w", err)
	}
	return &b, nil
}

// install defines the types, gives the world their rules, and checks those for ambiguities.
func (b *bestiary) install(world *collide.World) error {
	for _, breed := range b.Types {
		if err := breed.define(); err != nil {
			return err
		}
	}
	for _, rule := range b.Rules {
		if err := rule.addTo(world); err != nil {
			return err
		}
	}
	return world.Check()
}

func (b breed) define() error {
	var parents []*meta.Type
	for _, name := range b.Parents {
		parent, err := meta.ByName(name)
		if err != nil {
			return fmt.Errorf("a parent of %s: %w", b.Name, err)
		}
		parents = append(parents, parent)
	}
	_, err := meta.Define[Entity](b.Name, parents...)
	return err
}

func (p pair) types() (attacker, target *meta.Type, err error) {
	attacker, errAttacker := meta.ByName(p.Attacker)
	target, errTarget := meta.ByName(p.Target)
	if err := errors.Join(errAttacker, errTarget); err != nil {
		return nil, nil, fmt.Errorf("%s against %s: %w", p.Attacker, p.Target, err)
	}
	return attacker, target, nil
}

func (r rule) addTo(world *collide.World) error {
	attacker, target, err := r.types()
	if err != nil {
		return err
	}
	scope := collide.For(world, attacker, target)
	if r.Ignore {
		collide.Ignore[*Entity, *Entity](scope)
		return nil
	}
	collide.OnBegin(scope, func(_, target *Entity, c *collide.Contact) {
		target.HP -= r.Damage
		if r.Next {
			c.Next()
		}
	})
	return nil
}
