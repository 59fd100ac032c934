package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// noCure is the seconds on a medistation without gaining health after which it counts as out of order.
const noCure = 6

// heal takes a turn on the nearest medistation. Nobody queues: while another is the
// patient, the bot guards the base.
type heal struct {
	*mind
	health   int
	betterAt float64
}

func (h *heal) Act(o *observation, in *intent) {
	if h.facts.Health >= 1 && h.facts.Stamina < 1 && h.intruder == nil {
		return // standing still restores stamina anywhere
	}
	station := h.nearest(o, tremulous.Medistation)
	if station == nil || h.facts.Health >= 1 || h.occupied(station) ||
		!h.board.Claim(intel.Job{Name: "patient", Structure: station.ID}, h.me.ID) {
		h.betterAt = h.now
		if h.intruder != nil {
			h.useMedkit(o, in)
		}
		h.guard(o, in)
		return
	}
	onIt := standsOn(o.Self.Pos, station)
	if !onIt {
		h.reach(o, in, station, retryAfter)
	}
	if !onIt || o.Self.Health != h.health {
		h.health, h.betterAt = o.Self.Health, h.now
	}
	if h.now-h.betterAt > noCure {
		h.shun(station, retryAfter)
	}
}

func (h *heal) Enter(*observation) { h.betterAt = h.now }

// occupied reports whether a player who is not one of the bots is being healed.
func (h *heal) occupied(station *intel.Building) bool {
	for _, mate := range h.board.Mates {
		patient := h.board.Living(mate) && mate.Health < tremulous.MaxHealth && !h.board.IsBot(mate)
		if patient && h.board.Located(mate) && standsOn(mate.Pos, station) {
			return true
		}
	}
	return false
}

func standsOn(pos geom.Vec3, pad *intel.Building) bool {
	offset := pos.Sub(pad.Pos)
	return offset.Flat().Len() < pad.Kind.Spec().Radius*0.8 && offset.Z > 0 && offset.Z < 3*tremulous.StandHeight
}
