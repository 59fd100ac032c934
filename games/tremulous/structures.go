package tremulous

// Kind is a type of structure.
type Kind uint8

// The kinds of structure: the aliens' first, and from Telenode on the humans'.
const (
	Egg Kind = iota + 1
	Overmind
	Barricade
	AcidTube
	Trapper
	Booster
	Hive
	Telenode
	Turret
	Tesla
	Armoury
	DefenceComputer
	Medistation
	Reactor
	Repeater
)

// KindSpec is the numbers of a kind of structure.
type KindSpec struct {
	Name        string
	Health      int
	BuildPoints int
	BuildTime   float64
	Stage       Stage
	Radius      float64 // half its width
	HalfHeight  float64
	Regrowth    float64 // health a second
	Power       float64 // the radius that it powers
	Range       float64 // of its attack
	Damage      float64 // a second
}

var kindSpecs = [...]KindSpec{
	Egg:       {Name: "egg", Health: 250, BuildPoints: 10, BuildTime: 15, Stage: 1, Radius: 15, HalfHeight: 15, Regrowth: 8},
	Overmind:  {Name: "overmind", Health: 750, BuildTime: 30, Stage: 1, Radius: 45, HalfHeight: 55, Regrowth: 6, Range: 300, Damage: 15},
	Barricade: {Name: "barricade", Health: 300, BuildPoints: 8, BuildTime: 20, Stage: 1, Radius: 35, HalfHeight: 37, Regrowth: 14},
	AcidTube:  {Name: "acid_tube", Health: 125, BuildPoints: 8, BuildTime: 15, Stage: 1, Radius: 15, HalfHeight: 15, Regrowth: 10, Range: 300, Damage: 27},
	Trapper:   {Name: "trapper", Health: 50, BuildPoints: 8, BuildTime: 12, Stage: 2, Radius: 15, HalfHeight: 15, Regrowth: 6, Range: 400},
	Booster:   {Name: "booster", Health: 150, BuildPoints: 12, BuildTime: 15, Stage: 2, Radius: 26, HalfHeight: 9, Regrowth: 8},
	Hive:      {Name: "hive", Health: 125, BuildPoints: 12, BuildTime: 20, Stage: 3, Radius: 20, HalfHeight: 25, Regrowth: 10, Range: 500, Damage: 27},

	Telenode:        {Name: "telenode", Health: 310, BuildPoints: 10, BuildTime: 10, Stage: 1, Radius: 40, HalfHeight: 4},
	Turret:          {Name: "turret", Health: 190, BuildPoints: 8, BuildTime: 10, Stage: 1, Radius: 25, HalfHeight: 20, Range: 400, Damage: 53},
	Tesla:           {Name: "tesla", Health: 220, BuildPoints: 10, BuildTime: 15, Stage: 3, Radius: 22, HalfHeight: 40, Range: 200, Damage: 36},
	Armoury:         {Name: "armoury", Health: 420, BuildPoints: 10, BuildTime: 10, Stage: 1, Radius: 40, HalfHeight: 31},
	DefenceComputer: {Name: "defence_computer", Health: 190, BuildPoints: 8, BuildTime: 10, Stage: 2, Radius: 35, HalfHeight: 30},
	Medistation:     {Name: "medistation", Health: 190, BuildPoints: 8, BuildTime: 10, Stage: 1, Radius: 35, HalfHeight: 7},
	Reactor:         {Name: "reactor", Health: 930, BuildTime: 20, Stage: 1, Radius: 41, HalfHeight: 55, Power: 1000, Range: 100, Damage: 40},
	Repeater:        {Name: "repeater", Health: 250, BuildPoints: 4, BuildTime: 10, Stage: 1, Radius: 15, HalfHeight: 20, Power: 500},
}

// Spec returns the kind's numbers, all zero for an unknown one. They must not be changed.
func (k Kind) Spec() *KindSpec {
	if int(k) >= len(kindSpecs) {
		k = 0
	}
	return &kindSpecs[k]
}

// String returns the name that personalities use.
func (k Kind) String() string { return k.Spec().Name }

// Human reports whether humans build this kind.
func (k Kind) Human() bool { return k >= Telenode }
