package catalog

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"example.com/botd/bot"
	"example.com/botd/games/robocode"
	arena "example.com/botd/internal/arena/robocode"
	"example.com/botd/internal/link/classic"
)

var robocodeOptions = []bot.Option{
	{Name: "engine", Default: "built-in", Of: []string{"built-in", "classic"}, Doc: "botd's own arena, or the installed classic Robocode"},
	{Name: "rules", Of: []string{"tank-royale", "classic"}, Doc: "the built-in arena's physics and scoring; tank-royale unless given"},
	{Name: "teams", Switch: true, Doc: "the characters fight as one team, and the opponents as another"},
	{Name: "field", Doc: "WIDTHxHEIGHT; 800x600 for two entrants and 1000x1000 for more, unless given"},
	{Name: "window", Switch: true, Doc: "show the battle in the classic engine's own window"},
	{Name: "allowance", Default: classic.NormalAllowance.String(), Doc: "the time after which the classic engine skips a robot's turn"},
}

// robocodeSetup is a match with its options understood.
type robocodeSetup struct {
	bot.Match
	rules                     robocode.Rules
	realEngine, teams, window bool
	allowance                 time.Duration
}

var fieldSize = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

func newRobocodeSetup(match bot.Match) (s robocodeSetup, err error) {
	o := match.Options
	s = robocodeSetup{
		Match: match, rules: robocode.TankRoyaleRules(),
		realEngine: o["engine"] == "classic", teams: o["teams"] == "true", window: o["window"] == "true",
	}
	if o["rules"] == "classic" || (s.realEngine && o["rules"] == "") {
		s.rules = robocode.ClassicRules()
	}
	if s.window && !s.realEngine {
		return s, errors.New("--window needs --engine classic; --watch shows a match of the built-in arena")
	}
	if s.allowance, err = time.ParseDuration(o["allowance"]); err != nil || s.allowance <= 0 {
		return s, fmt.Errorf("the allowance is a time such as 10ms, not %q", o["allowance"])
	}
	switch size := fieldSize.FindStringSubmatch(o["field"]); {
	case size != nil: // digits always parse; too many are infinite, which the rules refuse
		s.rules.Width, _ = strconv.ParseFloat(size[1], 64)
		s.rules.Height, _ = strconv.ParseFloat(size[2], 64)
	case o["field"] != "":
		return s, fmt.Errorf("the field is a size such as 800x600, not %q", o["field"])
	case len(match.Players)+len(match.Against) > 2:
		s.rules.Width, s.rules.Height = 1000, 1000
	}
	return s, nil
}

func (s robocodeSetup) fightInArena(ctx context.Context, seats []tankSeat) (turns int, tanks []tankResult, err error) {
	battle := arena.Battle{Rules: s.rules, Rounds: s.Rounds, Seed: s.Seed}
	for _, seat := range seats {
		if seat.player == nil {
			return 0, nil, fmt.Errorf("%s names a classic robot, which needs --engine classic; a personality's file ends in .yaml", seat.name)
		}
		battle.Entrants = append(battle.Entrants, arena.Entrant{Player: seat.player, Team: seat.side})
	}
	result, err := arena.Fight(ctx, battle)
	for i, score := range result.Scores {
		tanks = append(tanks, tankResult{seats[i], score.Total(), bot.Figures{"skipped_turns": 0}})
	}
	return result.Turns, tanks, err
}

func (s robocodeSetup) fightInEngine(ctx context.Context, seats []tankSeat) (turns int, tanks []tankResult, err error) {
	battle := classic.Battle{Rules: s.rules, Rounds: s.Rounds, Seed: s.Seed, Allowance: s.allowance, Window: s.window, Log: s.Log}
	var sides [][]tankSeat
	for _, seat := range seats {
		if seat.side > len(sides) {
			sides, battle.Entrants = append(sides, nil), append(battle.Entrants, classic.Entrant{Label: seat.name})
		}
		e := &battle.Entrants[seat.side-1]
		if e.Robot != "" || (seat.player == nil && len(e.Players) > 0) {
			return 0, nil, errors.New("with --teams the opponents are characters, or one classic team such as sampleteam.MyFirstTeam")
		}
		if sides[seat.side-1] = append(sides[seat.side-1], seat); seat.player == nil {
			e.Robot = seat.name
		} else {
			e.Players = append(e.Players, seat.player)
		}
	}
	result, err := classic.Fight(ctx, battle)
	names := roll{}
	for _, t := range result.Tanks {
		seat := sides[t.Entrant][0]
		if seat.player == nil {
			seat.name = names.add(t.Name)
		} else {
			sides[t.Entrant] = sides[t.Entrant][1:]
		}
		tanks = append(tanks, tankResult{seat, t.Score.Total(), bot.Figures{
			"skipped_turns": float64(t.Skipped), "cpu_us_per_turn": float64(t.CPUPerTurn) / float64(time.Microsecond),
		}})
	}
	return result.Turns, tanks, err
}
