package catalog

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/botd/bot"
	"example.com/botd/games/robocode"
	"example.com/botd/internal/link/classic"
	states "example.com/botd/states/robocode"
)

func newTank(options bot.Options, seed uint64) (*bot.Core, robocode.Player, error) {
	b, err := bot.New[robocode.Observation, robocode.Intent, states.Facts](options, states.NewMind(seed))
	if err != nil {
		return nil, nil, err
	}
	return b.Core, b, nil
}

// robocodeGame fights in the built-in arena or in the real classic engine.
type robocodeGame struct{}

func (robocodeGame) Info() bot.Info {
	return bot.Info{
		Name:      "robocode",
		Summary:   "Tank duels, melees and team battles, by Tank Royale's or classic Robocode's rules",
		Charts:    []string{"robocode"},
		Character: "duellist",
		Against:   []string{"rammer"},
		Rounds:    10,
		Duel:      true,
		Options:   robocodeOptions,
	}
}

func (robocodeGame) fit(options bot.Options) error {
	_, _, err := newTank(options, 0)
	return err
}

// Hosts claims robots' names under any engine, so that Play can say which engine they need.
func (robocodeGame) Hosts(opponent string, _ map[string]string) bool {
	return classic.IsRobot(opponent)
}

// tankSeat is one tank of a battle, or before it one of the classic engine's robots or teams.
type tankSeat struct {
	name   string
	side   int       // shared by team-mates, and counted from 1
	core   *bot.Core // nil for a robot
	player robocode.Player
}

// tankResult is how a tank did.
type tankResult struct {
	tankSeat
	score   float64
	figures bot.Figures
}

func (robocodeGame) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	setup, err := newRobocodeSetup(match)
	if err != nil {
		return bot.Result{}, err
	}
	seats, err := seatTanks(match, setup.teams)
	if err != nil {
		return bot.Result{}, err
	}
	fight := setup.fightInArena
	if setup.realEngine {
		fight = setup.fightInEngine
	}
	turns, tanks, err := fight(ctx, seats)
	if err != nil {
		return bot.Result{}, err
	}
	return judgeTanks(turns, tanks), nil
}

// seatTanks lines up the players and then the opponents.
func seatTanks(match bot.Match, teams bool) ([]tankSeat, error) {
	var entrants []bot.Opponent
	for _, p := range match.Players {
		entrants = append(entrants, bot.Opponent{Name: p.Name, Personality: p})
	}
	entrants = append(entrants, match.Against...)

	dice, names := rand.New(rand.NewPCG(match.Seed, 1)), roll{}
	seats := make([]tankSeat, len(entrants))
	for i, e := range entrants {
		s := &seats[i]
		s.name, s.side = e.Name, i+1
		if teams {
			s.side = 1 + min(1, i/len(match.Players))
		}
		if e.Personality == nil {
			continue
		}
		s.name = names.add(e.Name)
		var err error
		s.core, s.player, err = newTank(bot.Options{Name: s.name, Personality: e.Personality, Watch: match.Watch}, dice.Uint64())
		if err != nil {
			return nil, err
		}
	}
	return seats, nil
}

// roll keeps the names of a match's bots apart.
type roll map[string]bool

func (r roll) add(name string) string {
	unique := name
	for n := 2; r[unique]; n++ {
		unique = fmt.Sprintf("%s (%d)", name, n)
	}
	r[unique] = true
	return unique
}

// judgeTanks works out shares of the score. If nobody scored, all have the same share.
func judgeTanks(turns int, tanks []tankResult) bot.Result {
	total := 0.0
	for _, t := range tanks {
		total += t.score
	}
	result, sides := bot.Result{Ticks: turns}, map[int]float64{}
	for _, t := range tanks {
		r := bot.Standing{Name: t.name, Character: t.name, Score: t.score}
		if t.core != nil {
			r = t.core.Result(t.score)
		}
		share := 100 / float64(len(tanks))
		if total > 0 {
			share = 100 * (t.score / total)
		}
		r.Figures, t.figures["score_share"] = t.figures, share
		sides[t.side] += share
		result.Bots = append(result.Bots, r)
	}
	result.Merit = sides[tanks[0].side]

	best := slices.MaxFunc(tanks, func(a, b tankResult) int { return cmp.Compare(sides[a.side], sides[b.side]) })
	result.Outcome = fmt.Sprintf("%s wins with %.1f%% of the score", best.name, sides[best.side])
	for _, t := range tanks {
		switch {
		case t.side != best.side && sides[t.side] == sides[best.side]:
			result.Outcome = "a draw"
			return result
		case t.side == best.side && t.name != best.name:
			result.Outcome = fmt.Sprintf("the team of %s wins with %.1f%% of the score", best.name, sides[best.side])
		}
	}
	return result
}
