package robocode_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/reference"
	"example.com/botd/personality"
	states "example.com/botd/states/robocode"
)

// firedRows is a listener that keeps the rows.
type firedRows []fsm.RowID

func (f *firedRows) Fired(row fsm.RowID) { *f = append(*f, row) }
func (*firedRows) Exited(fsm.StateID)    {}
func (*firedRows) Entered(fsm.StateID)   {}

func TestReferenceRamDecisions(t *testing.T) {
	machines := map[[3]string]*fsm.Machine{}
	for _, line := range reference.Lines(t, reference.Path(t, "robocode/ram-decisions.jsonl")) {
		var c struct {
			Distance          float64 `json:"enemy_distance"`
			EnemyEnergy       float64 `json:"enemy_energy"`
			HitRate           float64 `json:"gun_hit_rate"`
			Exhausted         float64 `json:"exhausted_energy"`
			Energy            float64
			Opportunity, Plan bool
			Reason            string
		}
		require.NoError(t, json.Unmarshal(line, &c))
		sets := [...]string{fmt.Sprint("ram.opportunity=", c.Opportunity), fmt.Sprint("ram.plan=", c.Plan), fmt.Sprint("ram.exhausted_energy=", c.Exhausted)}
		if machines[sets] == nil {
			p, err := personality.Load("robocode/by-the-book", sets[:]...)
			require.NoError(t, err)
			machines[sets] = p.Machine
		}
		m := machines[sets]
		for waves, state := range []string{"waveless", "surf"} {
			binding, err := m.Bind(&states.Facts{
				EnemyAlive: true, EnemySeen: true, Others: 1, Waves: waves,
				EnemyDistance: c.Distance, Energy: c.Energy, EnemyEnergy: c.EnemyEnergy, GunHitRate: c.HitRate,
			})
			require.NoError(t, err)
			facts := m.NewFacts()
			require.NoError(t, binding.Store(facts))
			instance, err := m.NewIn(state)
			require.NoError(t, err)
			var fired firedRows
			instance.Listen(&fired)
			require.NoError(t, instance.Step(0, facts))
			got := "ram_none"
			if len(fired) > 0 {
				got = m.RowNames()[fired[0]]
			}
			require.Equal(t, "ram_"+c.Reason, got, "from %s: %s", state, line)
		}
	}
}
