package wire

// playerFormats lists the player's fields in the order in which they are sent, ten to a row.
var playerFormats = [...]format{
	32, float, float, 8, float, float, float, float, -16, float,
	float, 8, -16, 16, 8, 8, 4, 8, 8, 8,
	24, 10, 4, 16, 10, -16, -16, 16, 8, -8,
	8, 8, 8, 8, 12, 4, 10, 8, 16, 16,
	12, 12, 8, 8, 8, 5, float, float, float, float,
	10, 16,
}

// arrayFormats are those of the stats, persistent and misc arrays.
var arrayFormats = [...]format{-16, -16, 32}

// Player is the state of the client's own player.
type Player struct {
	InputTime              int32 // of the newest Input that it reflects
	Position, Velocity     [3]float64
	Pitch, Yaw             float64 // degrees
	PitchOffset, YawOffset uint16  // what the server adds to an Input's angles
	EyeHeight              int32
	Airborne               bool
	MoveMode               int32

	Weapon          int32 // in hand
	Primary         int32
	WeaponState     int32 // 0 when it is ready
	WeaponBusy      int32 // milliseconds
	Ammo, Magazines int32
	Upgrades        int32 // a bit for each one held
	ActiveUpgrades  int32
	Charge          int32 // milliseconds

	Health, Stamina int32
	Class, Team     int32
	Conditions      int32
	Spectating      bool
	Spawns          int32
	Attacker        int32 // the entity that last did harm
	Credits         int32
}

// Alive reports whether the player has a body. Health alone reads 100 while it waits for one.
func (p *Player) Alive() bool { return !p.Spectating && p.Health > 0 && p.Class != 0 }

// playerFields is the player as it is sent.
type playerFields struct {
	values [len(playerFormats)]int32
	arrays [len(arrayFormats)][16]int32
}

func (p *playerFields) readChange(r *reader) {
	for i := range r.count(len(playerFormats)) {
		if r.flag() {
			p.values[i] = r.field(playerFormats[i])
		}
	}
	if arraysFollow := r.flag(); !arraysFollow {
		return
	}
	for a, f := range arrayFormats {
		if present := r.flag(); !present {
			continue
		}
		mask := r.number(16)
		for i := range p.arrays[a] {
			if mask&(1<<i) != 0 {
				p.arrays[a][i] = r.field(f)
			}
		}
	}
}

func (p *playerFields) player() Player {
	v, stats, persistent := &p.values, &p.arrays[0], &p.arrays[1]
	return Player{
		InputTime: v[0],
		Position:  vector(v[1], v[2], v[9]), Velocity: vector(v[4], v[5], v[10]),
		Pitch: finite(v[7]), Yaw: finite(v[6]), PitchOffset: uint16(v[38]), YawOffset: uint16(v[27]),
		EyeHeight: v[29], Airborne: v[21] == noEntity, MoveMode: v[37],

		Weapon: v[45], Primary: stats[3], WeaponState: v[22], WeaponBusy: v[8], Ammo: v[34], Magazines: v[35],
		Upgrades: stats[1], ActiveUpgrades: stats[2], Charge: stats[9],

		Health: stats[0], Stamina: stats[7], Class: stats[5], Team: stats[6], Conditions: stats[8],
		Spectating: persistent[3] != 0, Spawns: persistent[4], Attacker: persistent[5], Credits: persistent[8],
	}
}
