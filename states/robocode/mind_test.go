package robocode_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	arena "example.com/botd/internal/arena/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/personality"
	states "example.com/botd/states/robocode"
)

func TestEnergyDropsShowTheEnemysShotsAndNothingElse(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		us, fired, seen := newTank(t, "by-the-book", "gun.views.general=off"), map[int]float64{}, map[int]float64{}
		fight(t, rules, 4,
			watch(us, func(*observation, *intent) {
				for _, w := range us.incoming() {
					if !w.Imaginary {
						seen[w.Fired] = w.Power
					}
				}
			}),
			watch(drivers.Brawler(1), func(o *observation, _ *intent) {
				if len(o.Fired) > 0 && !o.Dead {
					fired[o.Clock-1] = o.Fired[0].Power
				}
			}))
		for clock, power := range seen {
			assert.InDelta(t, fired[clock], power, 1e-6, "at %d", clock)
		}
		assert.Greater(t, float64(len(seen)), 0.9*float64(len(fired)), "a shot at point-blank range hits before it shows")
	})
}

func TestByTheBookBeatsTheSparringPartners(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		for name, least := range map[string]float64{"sitting-duck": 100, "spinner": 90, "orbiter": 80, "rammer": 60} {
			assert.GreaterOrEqual(t, fight(t, rules, 2, newTank(t, "by-the-book"), newTank(t, name)), least, name)
		}
	})
}

func TestTheDuellistBeatsByTheBook(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		us := newTank(t, "duellist")
		assert.Greater(t, fight(t, rules, 2, us, newTank(t, "by-the-book")), 55.0)
		ticks := us.Result(0).TicksInState
		assert.Greater(t, ticks["surf"]+ticks["flatten"], 3*ticks["shield"], "a gun that jitters cannot be shielded")
	})
}

func TestTheShieldStopsAPredictableGun(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		blocks := 0
		us := watch(newTank(t, "duellist"), func(o *observation, _ *intent) { blocks += len(o.Intercepts) })
		assert.Greater(t, fight(t, rules, 2, us, drivers.Sentry()), 95.0)
		assert.Greater(t, blocks, 40)
	})
}

func TestARammerIsFled(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		us := newTank(t, "duellist")
		assert.Greater(t, fight(t, rules, 3, us, newTank(t, "rammer")), 70.0)
		assert.Greater(t, us.Result(0).TicksInState["flee"], 100)
	})
}

func TestAMirrorIsLuredIntoBullets(t *testing.T) {
	hitRate := func(sets ...string) float64 {
		var ours robocode.Motion
		var shots, hits float64
		us := watch(newTank(t, "duellist", append(sets, "shield.enabled=no")...), func(o *observation, _ *intent) {
			ours, shots = o.Self.Motion, shots+float64(len(o.Fired))
			for _, h := range o.Hits {
				hits += float64(h.Victim - 1)
			}
		})
		mirror := watch(drivers.Sentry(), func(o *observation, i *intent) {
			gap := geom.Vec{X: o.Rules.Width, Y: o.Rules.Height}.Sub(ours.Pos).Sub(o.Self.Pos)
			off := geom.Wrap(gap.Angle() - o.Self.Heading)
			i.Turn, i.Speed = geom.Wrap(2*off)/2, gap.Len()*math.Cos(off)/3
		})
		fight(t, robocode.ClassicRules(), 3, us, mirror)
		return hits / shots
	}
	assert.Greater(t, hitRate(), 1.5*hitRate("lure.gap=0"))
}

func TestAMeleeIsWon(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		rules.Width, rules.Height = 1000, 1000
		share := fight(t, rules, 3, newTank(t, "by-the-book"), newTank(t, "spinner"), newTank(t, "orbiter"), drivers.Sentry(), drivers.Brawler(1))
		assert.Greater(t, share, 25.0)
	})
}

func TestTeamMatesAreSpared(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		hits := map[bool]int{}
		count := func(o *observation, _ *intent) {
			for _, h := range o.Hits {
				if h.Bullet.Owner == o.ID {
					hits[h.Victim <= 2]++
				}
			}
		}
		_, err := arena.Fight(t.Context(), arena.Battle{Rules: rules, Rounds: 3, Seed: 1, Entrants: []arena.Entrant{
			{Player: watch(newTank(t, "by-the-book"), count), Team: 1},
			{Player: watch(newTank(t, "duellist"), count), Team: 1},
			{Player: newTank(t, "spinner"), Team: 2},
			{Player: newTank(t, "spinner"), Team: 2},
		}})
		require.NoError(t, err)
		assert.Greater(t, hits[false], 40)
		assert.LessOrEqual(t, hits[true], 1, "a mate can still drive into a bullet")
	})
}

func TestDroppedTurnsAreSurvived(t *testing.T) {
	underBothRules(t, func(t *testing.T, rules robocode.Rules) {
		us, dice := newTank(t, "duellist"), rand.New(rand.NewPCG(1, 1))
		lagging := drivers.Func(func(o *observation, i *intent) {
			if dice.IntN(10) > 0 {
				us.Act(o, i)
				require.False(t, math.IsNaN(i.Speed+i.Turn+i.GunTurn+i.RadarTurn+i.Fire))
			}
		})
		assert.Greater(t, fight(t, rules, 2, lagging, newTank(t, "spinner")), 60.0)
		assert.NoError(t, us.Err())
	})
}

func TestAReloadKeepsWhatWasLearned(t *testing.T) {
	us := newTank(t, "by-the-book", "gun.views.circular=off", "gun.views.recent=off", "gun.views.general.features.heading_change.weight=9")
	reloaded, err := us.Personality().With("power.usual=1.9")
	require.NoError(t, err)
	shots, hits := 0, 0
	fight(t, robocode.ClassicRules(), 6, watch(us, func(o *observation, _ *intent) {
		if o.Turn%25 == 0 {
			us.Reload(reloaded) // sooner than a wave arrives: a mind that forgot would fire head-on
		}
		shots, hits = shots+len(o.Fired), hits+len(o.Hits)
	}), newTank(t, "spinner", "gun.enabled=no", "patrol.speed=8", "patrol.turn=3"))
	assert.Greater(t, float64(hits)/float64(shots), 0.3)
}

func TestTooManySegmentsAreRefusedAtOnce(t *testing.T) {
	cuts := "[" + strings.Repeat("1, ", 400) + "1]"
	p, err := personality.Load("robocode/jinker", "gun.views.segments.features.distance.slices="+cuts, "gun.views.segments.features.speed.slices="+cuts)
	require.NoError(t, err)
	_, err = bot.New[observation, intent, states.Facts](bot.Options{Personality: p}, states.NewMind(1))
	assert.ErrorContains(t, err, "gun.views.segments: its slices make more than 100000 segments")
}

func TestAWarmMindAllocatesNothing(t *testing.T) {
	small := []string{"shield.enabled=no"}
	for _, view := range []string{"surf.views.bullets_exact", "surf.views.bullets_broad", "surf.views.shot_visits", "surf.views.all_visits",
		"surf.views.wall_visits",
		"gun.views.any_mover", "gun.views.surfers", "gun.views.habits"} {
		small = append(small, view+".memory=2")
	}
	us := newTank(t, "duellist", small...)
	recorder := &drivers.Recorder{Player: us}
	fight(t, robocode.ClassicRules(), 1, recorder, newTank(t, "jinker"))
	clock := 0
	replay := func() {
		clock += len(recorder.Turns)
		for i := range recorder.Turns {
			turn := &recorder.Turns[i]
			turn.Seen.Round, turn.Seen.Clock, turn.Ordered = clock, clock+i+1, intent{}
			us.Act(&turn.Seen, &turn.Ordered)
		}
	}
	replay()
	assert.Less(t, testing.AllocsPerRun(1, replay), float64(len(recorder.Turns))/50, "only a buffer that meets a new high grows")
}

// BenchmarkLongGame reports the live heap, in megabytes, as a game of 1,000 rounds goes on.
func BenchmarkLongGame(b *testing.B) {
	for b.Loop() {
		units := map[int]string{250: "MB@250", 500: "MB@500", 1000: "MB@1000"}
		us := newTank(b, "duellist", "shield.enabled=no")
		fight(b, robocode.ClassicRules(), 1000, watch(us, func(o *observation, _ *intent) {
			if unit, due := units[o.Round]; due && o.Turn == 0 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/1e6, unit)
			}
		}), newTank(b, "jinker"))
	}
}
