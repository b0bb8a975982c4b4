package meta_test

import (
	"fmt"
	"image"
	"log"

	"github.com/carom/carom/dispatch/meta"
)

type Hazard struct{ Damage int }

type Mine struct{ Hazard }

type Laser struct {
	Hazard
	Width float32
}

func ExampleFor() {
	laser := meta.For[Laser]()
	fmt.Println(laser.Name(), laser.Parents(), laser.IsA(meta.For[Hazard]()))
	fmt.Println(meta.Of(float32(1)).Size(), meta.For[image.Point]().IsA(meta.For[fmt.Stringer]()))
	// Output:
	// meta_test.Laser [meta_test.Hazard] true
	// 4 true
}

func ExampleCast() {
	mine := &Mine{}
	if hazard, ok := meta.Cast[*Hazard](mine); ok {
		hazard.Damage = 5 // the same memory
	}
	_, isLaser := meta.Cast[*Laser](mine)
	fmt.Println(mine.Damage, isLaser)
	// Output: 5 false
}

func ExampleDerived() {
	meta.Register[Mine]()
	meta.Register[Laser](meta.Constructor(func() *Laser { return &Laser{Width: 2} }))

	for _, t := range meta.Derived[Hazard]() {
		fmt.Println(t.Name(), t.New())
	}
	// Output:
	// meta_test.Laser &{{0} 2}
	// meta_test.Mine &{{0}}
}

func ExampleByName() {
	meta.Register[Mine]()

	t, err := meta.ByName("meta_test.Mine")
	fmt.Printf("%T %v\n", t.New(), err)
	// Output: *meta_test.Mine <nil>
}

func ExampleParentField() {
	type Sprite struct{ Frame image.Rectangle }
	meta.Register[Sprite](meta.ParentField("Frame"))

	frame, ok := meta.Cast[*image.Rectangle](&Sprite{image.Rect(0, 0, 8, 8)})
	fmt.Println(frame, ok)
	// Output: (0,0)-(8,8) true
}

func ExampleDefine() {
	type Item struct {
		meta.Tag
		Weight int
	}
	weapon, err := meta.Define[Item]("weapon")
	if err != nil {
		log.Fatal(err)
	}
	sword, err := meta.Define[Item]("sword", weapon)
	if err != nil {
		log.Fatal(err)
	}

	item := sword.New().(*Item)
	fmt.Println(meta.Of(item), meta.Of(item).IsA(weapon), meta.Derived[Item]())

	err = meta.SetType(item, weapon)
	fmt.Println(meta.Of(item), err)
	// Output:
	// sword true [sword weapon]
	// weapon <nil>
}
