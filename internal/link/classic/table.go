package classic

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/games/robocode"
)

// table is our side of one battle: it answers the seats' turns until the result comes.
type table struct {
	seats   map[int]*seat // by tank ID
	results []TankResult
	log     hclog.Logger
}

// refusal is the engine's own account of why a battle has no result.
type refusal string

func (r refusal) Error() string { return string(r) }

func newTable(b Battle, robots []robot) *table {
	t := &table{seats: map[int]*seat{}, log: b.Log}
	for i, e := range b.Entrants {
		first := len(t.results) + 1
		for member, player := range e.Players {
			s := &seat{player: player}
			s.obs = robocode.Observation{Rules: &b.Rules, Game: 1, Rounds: b.Rounds, ID: first + member}
			for mate := range e.Players {
				if mate != member {
					s.obs.Teammates = append(s.obs.Teammates, first+mate)
				}
			}
			t.seats[s.obs.ID] = s
		}
		for range robots[i].tanks {
			t.results = append(t.results, TankResult{Name: robots[i].title, Entrant: i})
		}
	}
	return t
}

// serve stays on one thread, so that the thread's CPU time is the players'.
func (t *table) serve(w *wire) (Result, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	spent := threadCPU()
	for {
		kind, body, err := w.read()
		if err != nil {
			return Result{}, err
		}
		switch kind {
		case turnFrame:
			s, err := t.answer(&numbers{rest: body}, w)
			if err != nil {
				return Result{}, err
			}
			now := threadCPU()
			s.cpu, spent = s.cpu+now-spent, now
		case resultFrame:
			return t.result(&numbers{rest: body})
		case failureFrame:
			return Result{}, refusal(body)
		case warningFrame:
			t.log.Warn("a robot misbehaved", "engine", string(body))
		case logFrame:
			t.log.Debug("the classic engine complained", "engine", string(body))
		default:
			return Result{}, fmt.Errorf("a frame is of unknown kind %q", kind)
		}
	}
}

func (t *table) answer(n *numbers, w *wire) (*seat, error) {
	exchange, id := n.next(), n.nextInt()
	s := t.seats[id]
	if s == nil {
		return nil, refusal("Robocode left out a robot that it could not load; run with debug logging to see why")
	}
	if err := s.observe(n); err != nil {
		return nil, err
	}
	w.begin(ordersFrame)
	w.add(exchange)
	s.order(w)
	return s, w.send()
}

func (t *table) result(n *numbers) (Result, error) {
	r := Result{Turns: n.nextInt(), Tanks: t.results}
	for i := range r.Tanks {
		tank := &r.Tanks[i]
		tank.Score = robocode.Score{
			Survival: n.next(), LastSurvivor: n.next(), BulletDamage: n.next(),
			BulletKill: n.next(), RamDamage: n.next(), RamKill: n.next(),
		}
		turns, skipped, cpu := n.nextInt(), n.nextInt(), time.Duration(n.next())
		if s := t.seats[i+1]; s != nil {
			cpu += s.cpu
		}
		tank.Skipped, tank.CPUPerTurn = skipped, cpu/time.Duration(max(1, turns))
	}
	if n.short || len(n.rest) > 0 {
		return Result{}, errors.New("the result does not list the tanks that were entered")
	}
	return r, nil
}
