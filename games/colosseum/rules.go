// Package colosseum holds what the bots and the arena of Swarm Colosseum share: the rules,
// and what each side sees and may order.
//
// Swarm Colosseum is an abstract programming game by Vikram Goel (Pelennor). An attacker
// flies drones at an asset at the origin; a defender stops them with interceptors and a gun.
// Distances are in made-up units, times in ticks and prices in credits.
package colosseum

// The match and the asset.
const (
	MaxTicks    = 600
	AssetHP     = 30
	AssetRadius = 25.0
)

// The attacker's drones. Strikers and decoys fly alike.
const (
	SpawnRadius   = 490.0
	Budget        = 60.0
	DronesPerTick = 4
	DroneSpeed    = 4.0
	StrikerCost   = 2.0
	DecoyCost     = 0.5
	StrikerDamage = 10
)

// The defender's radar. Noise is the standard deviation on each axis.
const (
	RadarRange    = 450.0
	IdentifyRange = 150.0
	PositionNoise = 6.0
	VelocityNoise = 0.6
)

// The defender's interceptors.
const (
	InterceptorStock    = 20
	InterceptorCost     = 4.0
	InterceptorSpeed    = 12.0
	InterceptorLifetime = 90
	InterceptorsPerTick = 2
	BlastRadius         = 10.0
	BlastKillChance     = 0.85
)

// The defender's gun.
const (
	GunRange = 100.0
	GunAmmo  = 120
	ShotCost = 0.1
)

// GunKillChance returns the chance that one shot destroys a drone this far from the origin.
func GunKillChance(distance float64) float64 {
	if distance > GunRange {
		return 0
	}
	return 0.40*(1-distance/GunRange) + 0.05
}

// Score returns the defender's score, from 0 to 1, given the asset's hit points, the price of
// the drones shot down and the price of what was fired. The attacker scores the remainder.
func Score(hp int, destroyed, spent float64) float64 {
	economy := 0.5
	if destroyed+spent > 0 {
		economy = destroyed / (destroyed + spent)
	}
	return 0.6*float64(hp)/AssetHP + 0.4*economy
}
