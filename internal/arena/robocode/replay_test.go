package robocode

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
	realclassic "example.com/botd/internal/link/classic"
	"example.com/botd/internal/link/tankroyale"
	"example.com/botd/internal/link/tankroyale/livetest"
	"example.com/botd/internal/reference"
)

var (
	liveRounds = flag.Int("rounds", 1, "rounds in each battle that is recorded from a real engine")
	update     = flag.Bool("update", false, "keep the team battles recorded from the real engines in testdata")
)

// lineUps gives each tank's team.
var lineUps = map[string][]int{"duel": {1, 2}, "melee": {1, 2, 3, 4}, "teams": {1, 1, 2}}

// recording is a battle in a real engine, as its tanks saw it through our link.
type recording struct {
	Tanks  []*drivers.Recorder // by ID
	Scores []robocode.Score    // likewise; classic only
	Spoilt map[int]bool        // the rounds with a skipped turn, in which the orders in force are unknown
}

func newRecording(teams []int) (r recording) {
	r.Spoilt = map[int]bool{}
	for i := range teams {
		r.Tanks = append(r.Tanks, &drivers.Recorder{Player: drivers.Brawler(uint64(i))})
	}
	return r
}

func TestRecordedBattlesReplay(t *testing.T) {
	for _, engine := range []robocode.Engine{robocode.TankRoyale, robocode.Classic} {
		t.Run(engine.String(), func(t *testing.T) {
			var r recording
			require.NoError(t, json.Unmarshal(reference.Lines(t, samplePath(engine))[0], &r))
			r.replay(t)
		})
	}
}

func TestLiveClassicRules(t *testing.T) {
	if err := realclassic.Installed(); err != nil {
		t.Skip(err)
	}
	for name, teams := range lineUps {
		t.Run(name, func(t *testing.T) {
			r := newRecording(teams)
			battle := realclassic.Battle{
				Rules: robocode.ClassicRules(), Rounds: *liveRounds, Seed: 1, Allowance: time.Minute,
				Entrants: make([]realclassic.Entrant, slices.Max(teams)),
			}
			for i, team := range teams {
				battle.Entrants[team-1].Players = append(battle.Entrants[team-1].Players, r.Tanks[i])
			}
			result, err := realclassic.Fight(t.Context(), battle)
			require.NoError(t, err)
			for _, tank := range result.Tanks {
				r.Scores = append(r.Scores, tank.Score)
			}
			r.keep(t, name)
			r.replay(t)
		})
	}
}

func TestLiveTankRoyaleRules(t *testing.T) {
	s := livetest.Start(t)
	for name, teams := range lineUps {
		r := recordOn(t, s, teams)
		t.Run(name, func(t *testing.T) {
			r.spoilUnseenStarts()
			if len(r.Spoilt) == *liveRounds {
				t.Skip("the machine is so busy that a turn was skipped in every round")
			}
			r.keep(t, name)
			r.replay(t)
		})
	}
}

func recordOn(t *testing.T, s *livetest.Server, teams []int) recording {
	r := newRecording(teams)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	var tanks errgroup.Group
	var mu sync.Mutex
	for i, team := range teams {
		var profile tankroyale.Profile
		profile.JoinTeam(string(rune('A' + team)))
		missed := func(int) {
			mu.Lock()
			defer mu.Unlock()
			turns := r.Tanks[i].Turns // the notice comes just before or just after the next tick
			for _, turn := range turns[max(0, len(turns)-2):] {
				r.Spoilt[turn.Seen.Round] = true
			}
		}
		tanks.Go(func() error {
			return tankroyale.NewTank(s.URL, profile, r.Tanks[i]).Connect(ctx, link.Session{
				Name: "brawler", Secret: livetest.Secret, Log: hclog.NewNullLogger(),
				Report: func(link.Phase) {}, Missed: missed,
			})
		})
	}
	s.AwaitBots(len(teams))
	s.StartGame(livetest.Game{Rounds: *liveRounds})
	s.AwaitResults()
	leave()
	require.NoError(t, tanks.Wait())
	s.AwaitBots(0)
	slices.SortFunc(r.Tanks, func(a, b *drivers.Recorder) int { return a.Turns[0].Seen.ID - b.Turns[0].Seen.ID })
	return r
}

// spoilUnseenStarts marks the rounds that a tank was too far behind to see from their first turn.
func (r recording) spoilUnseenStarts() {
	for round := 1; round <= *liveRounds; round++ {
		for i := range r.Tanks {
			if r.at(i+1, round, 1) == nil {
				r.Spoilt[round] = true
			}
		}
	}
}

func samplePath(e robocode.Engine) string { return filepath.Join("testdata", e.String()+".json.gz") }

func (r recording) keep(t *testing.T, lineUp string) {
	if !*update || lineUp != "teams" {
		return
	}
	file, err := os.Create(samplePath(r.Tanks[0].Turns[0].Seen.Rules.Engine))
	require.NoError(t, err)
	packed := gzip.NewWriter(file)
	require.NoError(t, json.NewEncoder(packed).Encode(r))
	require.NoError(t, packed.Close())
	require.NoError(t, file.Close())
}

// at returns what a tank saw and ordered in a turn, or nil.
func (r recording) at(id, round, turn int) *drivers.Turn {
	turns := r.Tanks[id-1].Turns
	i, found := slices.BinarySearchFunc(turns, round<<20+turn, func(t drivers.Turn, key int) int { return t.Seen.Round<<20 + t.Seen.Turn - key })
	if !found {
		return nil
	}
	return &turns[i]
}

// replay gives the arena each round's starting places and the tanks' orders, and
// nothing else. It must then show every tank just what the real engine did.
func (r recording) replay(t *testing.T) {
	first := r.Tanks[0].Turns[0].Seen
	battle := Battle{Rules: *first.Rules, Rounds: first.Rounds}
	var mismatch string
	player := drivers.Func(func(o *robocode.Observation, i *robocode.Intent) {
		if actual := r.at(o.ID, o.Round, o.Turn); actual != nil {
			mismatch += difference(&actual.Seen, o)
			*i = actual.Ordered
		}
	})
	for _, tank := range r.Tanks {
		o := tank.Turns[0].Seen
		battle.Entrants = append(battle.Entrants, Entrant{Player: player, Team: slices.Min(append([]int{o.ID}, o.Teammates...))})
	}
	w := newWorld(battle)
	e := engineFor(w)
	for range battle.Rounds {
		if w.startRound(); r.Spoilt[w.round] {
			continue
		}
		for _, tank := range w.tanks {
			start := r.at(tank.id, w.round, first.Turn).Seen.Self
			tank.place(start.Pos, start.Heading)
		}
		e.start()
		for w.consultPlayers(); mismatch == "" && !e.over(); {
			// Each engine takes tanks and bullets in an order that it does not tell, so a turn is right if some order gives it.
			undo := checkpoint(w, e)
			for try := 0; try == 0 || (mismatch != "" && try < 2000); try++ {
				undo()
				mismatch = ""
				w.dice.Shuffle(len(w.tanks), reflect.Swapper(w.tanks))
				w.dice.Shuffle(len(w.bullets), reflect.Swapper(w.bullets))
				w.startTurn()
				e.turn()
				w.consultPlayers()
			}
		}
		require.Empty(t, mismatch, "round %d, turn %d", w.round, w.turnNumber)
		for _, tank := range w.tanks {
			require.Nil(t, r.at(tank.id, w.round, w.turnNumber+1), "round %d goes on after turn %d", w.round, w.turnNumber)
		}
	}
	for _, tank := range w.tanks[:len(r.Scores)] {
		assert.InDeltaSlice(t, scoreValues(r.Scores[tank.id-1]), scoreValues(tank.total), tolerance, "tank %d", tank.id)
	}
	t.Logf("%d turns", w.clock-len(r.Spoilt))
}

func scoreValues(s robocode.Score) []float64 {
	return []float64{s.Survival, s.LastSurvivor, s.BulletDamage, s.BulletKill, s.RammingDamage, s.RammingKill}
}

// checkpoint returns a function that puts back everything but the dice.
func checkpoint(w *world, e engine) (undo func()) {
	before, bullets := *w, slices.Clone(w.bullets)
	tanks, dealt := map[*tank]tank{}, map[*tank][]float64{}
	for _, t := range w.tanks {
		tanks[t], dealt[t] = *t, slices.Clone(t.dealt)
	}
	c, isClassic := e.(*classic)
	var rules classic
	if isClassic {
		rules = *c
	}
	return func() {
		*w = before
		w.bullets = slices.Clone(bullets)
		for _, t := range w.tanks {
			*t = tanks[t]
			copy(t.dealt, dealt[t])
		}
		if isClassic {
			*c = rules
		}
	}
}
