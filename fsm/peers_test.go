package fsm_test

import (
	"context"

	looplab "github.com/looplab/fsm"

	"example.com/botd/fsm"
)

// The twelve edges of the Tremulous table, written by hand: once as a switch, once for looplab/fsm.

var peerSettings = []string{
	"rush.threshold=4", "rush.min_defenders=1", "chase={enemy_health: 0.5, max_distance: 800, leash: 500}",
	"retreat={health: 0.3, ammo: 0.05}", "heal={urgent_health: 0.3, urgent_ammo: 0.1}",
}

var peerFacts = []string{
	"health", "stamina", "ammo", "has_medkit", "has_ckit", "wealth", "full_armour_price", "shopping_done", "at_base",
	"base_distance", "armoury_usable", "medistation_usable", "damaged_buildables", "intruders", "big_intruders",
	"weakest_intruder_health", "allies_in_base", "allies_outside_base", "rich_allies", "rifle_only_allies", "ally_has_ckit",
	"overmind_down", "enemy_eggs", "enemy_tyrants", "enemy_dragoons", "enemy_free_build_points", "sudden_death",
	"escort_requested", "subject_alive", "subject_home", "target_alive", "target_distance", "attacked_by_other",
}

const (
	health = iota
	stamina
	ammo
	hasMedkit
	hasCkit
	wealth
	fullArmourPrice
	shoppingDone
	atBase
	baseDistance
	armouryUsable
	medistationUsable
	damagedBuildables
	intruders
	bigIntruders
	weakestIntruderHealth
	alliesInBase
	alliesOutsideBase
	richAllies
	rifleOnlyAllies
	allyHasCkit
	overmindDown
	enemyEggs
	enemyTyrants
	enemyDragoons
	enemyFreeBuildPoints
	suddenDeath
	escortRequested
	subjectAlive
	subjectHome
	targetAlive
	targetDistance
	attackedByOther
)

type peerState int

const (
	camp peerState = iota
	heal
	shop
	repair
	escort
	rush
	chase
	retreat
)

var peerStates = []string{"camp", "heal", "shop", "repair", "escort", "rush", "chase", "retreat"}

func rushability(f fsm.Facts) float64 {
	total := 10*f[overmindDown] - 2*f[enemyTyrants] + 2*f[richAllies] - f[enemyDragoons] +
		0.1*f[enemyFreeBuildPoints] + 4*f[suddenDeath] - f[rifleOnlyAllies] + f[alliesOutsideBase]
	if f[alliesInBase] == 0 {
		total -= 10
	}
	return total
}

func switchStep(state peerState, f fsm.Facts) peerState {
	switch state {
	case shop:
		switch {
		case f[armouryUsable] == 0:
			return camp
		case f[shoppingDone] != 0 && f[hasCkit] != 0 && f[damagedBuildables] > 0 && f[allyHasCkit] == 0:
			return repair
		case f[shoppingDone] != 0:
			return camp
		}
	case repair:
		if f[damagedBuildables] == 0 {
			return heal
		}
	case heal:
		if f[health] >= 1 && f[stamina] >= 1 {
			return shop
		}
	case camp:
		switch {
		case f[escortRequested] != 0:
			return escort
		case f[wealth] >= f[fullArmourPrice] && rushability(f) >= 4 && f[alliesInBase] >= 1:
			return rush
		case f[weakestIntruderHealth] < 0.5:
			return chase
		case f[hasMedkit] == 0 && f[health] < 1 && f[bigIntruders] == 0:
			return heal
		}
	case escort:
		if f[subjectAlive] == 0 || f[subjectHome] != 0 {
			return retreat
		}
	case rush:
		if f[health] < 0.3 || f[ammo] < 0.05 || f[overmindDown] != 0 && f[enemyEggs] == 0 {
			return retreat
		}
	case chase:
		if f[targetAlive] == 0 || f[targetDistance] > 800 || f[baseDistance] > 500 || f[attackedByOther] != 0 {
			return retreat
		}
	case retreat:
		if f[atBase] != 0 && f[medistationUsable] != 0 && (f[intruders] == 0 || f[health] < 0.3 || f[ammo] < 0.1) {
			return heal
		}
	}
	return state
}

var looplabEvents = looplab.Events{
	{Name: "camp", Src: []string{"shop"}, Dst: "camp"},
	{Name: "repair", Src: []string{"shop"}, Dst: "repair"},
	{Name: "heal", Src: []string{"repair", "camp", "retreat"}, Dst: "heal"},
	{Name: "shop", Src: []string{"heal"}, Dst: "shop"},
	{Name: "escort", Src: []string{"camp"}, Dst: "escort"},
	{Name: "rush", Src: []string{"camp"}, Dst: "rush"},
	{Name: "chase", Src: []string{"camp"}, Dst: "chase"},
	{Name: "retreat", Src: []string{"escort", "rush", "chase"}, Dst: "retreat"},
}

// looplabStep asks for the state, runs its guards in Go, and fires an event only if one holds.
func looplabStep(ctx context.Context, machine *looplab.FSM, f fsm.Facts) error {
	var state peerState
	switch machine.Current() {
	case "heal":
		state = heal
	case "shop":
		state = shop
	case "repair":
		state = repair
	case "escort":
		state = escort
	case "rush":
		state = rush
	case "chase":
		state = chase
	case "retreat":
		state = retreat
	}
	if next := switchStep(state, f); next != state {
		return machine.Event(ctx, peerStates[next])
	}
	return nil
}
