package tremulous

import (
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// dead queues to spawn: as the builder if the base is crippled and has none, otherwise with a rifle.
type dead struct{ *mind }

func (d dead) Act(_ *observation, in *intent) {
	in.Spawn = tremulous.Rifle
	for _, mate := range d.board.Mates {
		if mate.Weapon == tremulous.CKit && d.board.Living(mate) {
			return
		}
	}
	crippled := d.board.Lacks(tremulous.Armoury) || d.board.Lacks(tremulous.Telenode)
	if crippled && d.claim(intel.Job{Name: "spawn as builder"}) {
		in.Spawn = tremulous.CKit
	}
}
