package catalog_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	arena "example.com/botd/internal/arena/tremulous"
)

var soakMatches = flag.Int("tremulous.seeds", 0, "whole matches for each Tremulous character, over the maps in turn (default: a short one on each)")

var (
	livingStates = []string{"camp", "heal", "shop", "repair", "escort", "rush", "chase", "retreat"}
	remedied     = []string{"soldier", "berserker", "bodyguard", "engineer", "marksman", "novice"}
)

// A bot is stuck when for stuckAfter seconds it achieves nothing, and either stays within stuckRadius
// or loiters in a quiet base in a state that it should be passing through. It
// spins when it enters one state spinEntries times within spinWindow seconds of one life.
const (
	stuckAfter, stuckRadius = 20, 100
	spinEntries, spinWindow = 4, 10
)

// watchdog follows one bot and reports its faults.
type watchdog struct {
	core   *bot.Core
	report func(fault, detail string)

	anchor         geom.Vec3
	since          float64
	last           tremulous.Self
	state          string
	loiteringSince float64
	teamHealth     int
	health         map[int]int // of the structures that it has faced
	entries        map[string][]float64
	trail          []string
}

func watch(report func(fault, detail string)) func(*bot.Core) {
	return func(c *bot.Core) {
		w := &watchdog{core: c, report: report, health: map[int]int{}, entries: map[string][]float64{}}
		c.Observe(bot.Observer{Ticked: w.ticked})
	}
}

func (w *watchdog) ticked() {
	observation, intent := w.core.Exchange()
	o, in := observation.(*tremulous.Observation), intent.(*tremulous.Intent)
	busy := w.achieves(o, in) || !o.Self.Alive
	if busy || o.Self.Pos.Dist(w.anchor) > stuckRadius {
		w.anchor, w.since = o.Self.Pos, o.Time
	}
	if busy || len(w.core.Fired()) > 0 || !w.loiters(o) {
		w.loiteringSince = o.Time
	}
	if w.last = o.Self; o.Time-min(w.since, w.loiteringSince) >= stuckAfter {
		w.fault("stuck", o)
		w.since, w.loiteringSince = o.Time, o.Time
	}
	if len(w.core.Fired()) == 0 {
		return
	}
	w.trail = append(w.trail, fmt.Sprintf("%.1f %s", o.Time, w.core.Instance().Machine().RowNames()[w.core.Fired()[0]]))
	if !o.Self.Alive {
		clear(w.entries)
	}
	state := w.core.Instance().LeafNames()[0]
	w.state = state
	if state == "rush" && o.Self.Upgrades.Exposure() == 1 && w.holds("armoury_usable") {
		w.fault("rushing unarmoured", o)
	}
	if len(w.core.Instance().Unmet(w.core.Facts())) > 0 {
		w.fault("breaking the chart's assumptions", o)
	}
	w.entries[state] = append(w.entries[state], o.Time)
	if times := w.entries[state]; len(times) >= spinEntries && o.Time-times[len(times)-spinEntries] <= spinWindow {
		w.fault("spinning", o)
		delete(w.entries, state)
	}
}

// loiters reports whether the bot is on an errand in a quiet base, other than waiting for a patient who is getting better.
func (w *watchdog) loiters(o *tremulous.Observation) bool {
	before := w.teamHealth
	w.teamHealth = 0
	for _, ally := range o.Allies {
		w.teamHealth += ally.Health
	}
	errand := w.state == "shop" || w.state == "repair" || w.state == "retreat" || w.state == "heal" && w.teamHealth <= before
	return errand && w.holds("at_base") && !w.holds("intruders")
}

// achieves reports whether the bot gains health, trades, hurts an enemy or mends a structure.
func (w *watchdog) achieves(o *tremulous.Observation, in *tremulous.Intent) bool {
	useful := o.Self.Health > w.last.Health || o.Self.Kit() != w.last.Kit()
	for _, a := range o.Aliens {
		useful = useful || in.Fire && a.Pain > 0
	}
	mending := o.Self.Weapon == tremulous.CKit && !in.Blaster
	for i := 0; i < len(o.Structures) && (in.Fire || mending); i++ {
		s := &o.Structures[i]
		before := w.health[s.ID]
		useful = useful || in.Fire && !s.Kind.Human() && s.Health < before || mending && s.Kind.Human() && s.Health > before
		w.health[s.ID] = s.Health
	}
	return useful
}

func (w *watchdog) holds(fact string) bool {
	id, err := w.core.Instance().Machine().Fact(fact)
	return err == nil && w.core.Facts()[id] != 0
}

func (w *watchdog) fault(fault string, o *tremulous.Observation) {
	latest := w.trail[max(0, len(w.trail)-2*spinEntries):]
	w.report(fault, fmt.Sprintf("%s at %.1f s after %v, with %v, facing %v", w.core.Name(), o.Time, latest, o.Self, o.Aliens))
}

// record is a character's matches, added up.
type record struct {
	matches, ticks int
	figures        bot.Figures
	inState        map[string]int
	faults         map[string]int
}

func soak(t *testing.T, character string, onFault func(string)) record {
	t.Helper()
	r := record{matches: *soakMatches, figures: bot.Figures{}, inState: map[string]int{}, faults: map[string]int{}}
	minutes := "" // the game's own limit
	if r.matches == 0 {
		r.matches, minutes = len(arena.Maps()), "4"
	}
	for seed := range r.matches {
		level, faults := arena.Maps()[seed%len(arena.Maps())], map[string]int{}
		result := playTremulous(t, bot.Match{
			Seed: uint64(seed + 1), Options: map[string]string{"map": level, "minutes": minutes},
			Watch: watch(func(fault, detail string) {
				if faults[fault]++; faults[fault] == 1 {
					onFault(fmt.Sprintf("%s on %s with seed %d: %s", fault, level, seed+1, detail))
				}
			}),
		}, character)
		for fault := range faults {
			r.faults[fault]++
		}
		r.add(result)
	}
	return r
}

func (r *record) add(result bot.Result) {
	r.ticks += result.Ticks
	for name, x := range result.Figures {
		r.figures[name] += x
	}
	for _, b := range result.Bots {
		r.figures["deaths"] += b.Figures["deaths"] / float64(len(result.Bots))
		for state, ticks := range b.TicksInState {
			r.inState[state] += ticks
			r.inState["all"] += ticks
		}
	}
}

// row is a line of the table in the docs.
func (r *record) row(character string) string {
	cells := []string{character}
	for _, state := range append([]string{"dead"}, livingStates...) {
		cells = append(cells, fmt.Sprintf("%.1f", 100*float64(r.inState[state])/float64(r.inState["all"])))
	}
	minutes := float64(r.ticks) / arena.TicksPerSecond / 60
	return fmt.Sprintf("| %s | %.1f | %.0f | %.0f | %.0f | %.1f | %d | %d |", strings.Join(cells, " | "), 10*r.figures["deaths"]/minutes,
		r.figures["human_wins"], r.figures["alien_wins"], r.figures["draws"], minutes/float64(r.matches),
		r.faults["stuck"], r.faults["spinning"])
}

func TestTremulousBotsNeitherStickNorSpin(t *testing.T) {
	for _, character := range remedied {
		t.Run(character, func(t *testing.T) {
			t.Parallel()
			r := soak(t, character, func(fault string) { assert.Fail(t, fault) })
			t.Log(r.row(character))
		})
	}
}

// This also shows that the watchdog can bark.
func TestTremulousByTheBookGetsStuck(t *testing.T) {
	r := soak(t, "by-the-book", func(string) {})
	t.Log(r.row("by-the-book"))
	require.Positive(t, r.faults["stuck"])
}
