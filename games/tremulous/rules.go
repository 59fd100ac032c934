package tremulous

// The human body.
const (
	MaxHealth   = 100
	MaxStamina  = 1000
	RunSpeed    = 320
	HumanRadius = 15 // half its width
	StandHeight = 24 // of its origin above the floor
	EyeHeight   = 24 // above its origin
)

// What a human perceives.
const (
	RadarRange = 1000
	SureSight  = 1500 // see Observation.Structures
	MaxPain    = 255
)

// Weapons and tools.
const (
	ReloadTime  = 2.25
	FullCharge  = 3.0 // of a lucifer cannon; held this long, the shot bursts on its holder
	GrenadeFuse = 5.0
	RepairReach = 100 // from the eye to the structure's box
	RepairRate  = 18  // health a second
	ShopReach   = 100 // from the buyer to the seller's box, along each axis
)

// The aliens.
const (
	AlienBuildPoints = 150
	RegrowthDelay    = 2.0 // after a hit
)
