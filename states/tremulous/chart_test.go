package tremulous_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/fsm"
	"example.com/botd/internal/property"
	"example.com/botd/personality"
)

// design is the twelve edges in order of priority, written apart from the chart, with by-the-book's numbers.
func design(state string, f map[string]float64) string {
	is := func(name string) bool { return f[name] != 0 }
	rushability := 10*f["overmind_down"] - 2*f["enemy_tyrants"] + 2*f["rich_allies"] - f["enemy_dragoons"] +
		0.1*f["enemy_free_build_points"] + 4*f["sudden_death"] - f["rifle_only_allies"] + f["allies_outside_base"]
	for _, edge := range []struct {
		from, to string
		when     bool
	}{
		{"shop", "camp", !is("armoury_usable")},
		{"shop", "repair", is("shopping_done") && is("has_ckit") && is("damaged_buildables") && !is("ally_has_ckit")},
		{"shop", "camp", is("shopping_done")},
		{"repair", "heal", !is("damaged_buildables")},
		{"heal", "shop", f["health"] == 1 && f["stamina"] == 1},
		{"camp", "escort", is("escort_requested")},
		{"camp", "rush", f["wealth"] >= f["full_armour_price"] && rushability >= 5 && is("allies_in_base")},
		{"camp", "chase", f["weakest_intruder_health"] < 0.5},
		{"camp", "heal", !is("has_medkit") && f["health"] < 1 && !is("big_intruders")},
		{"escort", "retreat", !is("subject_alive") || is("subject_home")},
		{"rush", "retreat", f["health"] < 0.3 || f["ammo"] < 0.1 || is("overmind_down") && !is("enemy_eggs")},
		{"chase", "retreat", !is("target_alive") || f["target_distance"] > 800 || f["base_distance"] > 500 || is("attacked_by_other")},
		{"retreat", "heal", is("at_base") && is("medistation_usable") && (!is("intruders") || f["health"] < 0.3 || f["ammo"] < 0.1)},
	} {
		if edge.from == state && edge.when {
			return edge.to
		}
	}
	return state
}

func TestByTheBookFollowsTheDesignAndNothingElse(t *testing.T) {
	p, err := personality.Load("tremulous/by-the-book")
	require.NoError(t, err)
	values := map[fsm.Type][]float64{
		fsm.Bool: {0, 1}, fsm.Integer: {0, 1, 2}, fsm.Fraction: {1, 0, 0.1, 0.3, 0.5}, fsm.Number: {0, 70, 500, 800, 1000},
	}
	property.Check(t, 300, func(t *rapid.T) {
		state := rapid.SampledFrom([]string{"camp", "heal", "shop", "repair", "escort", "rush", "chase", "retreat"}).Draw(t, "state")
		in, err := p.Machine.NewIn(state)
		require.NoError(t, err)
		facts, byName := p.Machine.NewFacts(), map[string]float64{}
		for step := range 8 {
			for id, decl := range p.Machine.Chart().Facts {
				facts[id] = rapid.SampledFrom(values[decl.Type]).Draw(t, decl.Name)
				byName[decl.Name] = facts[id]
			}
			require.NoError(t, in.Step(float64(step*100), facts))
			state = design(state, byName)
			require.Equal(t, []string{state}, in.LeafNames())
		}
	})
}
