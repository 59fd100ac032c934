package classic

import (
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
	shots   func(Shot)

	serving *seat         // the latest to be answered
	charged time.Duration // the thread's CPU time that has gone to seats
}

// refusal is the engine's own account of why a battle has no result.
type refusal string

func (r refusal) Error() string { return string(r) }

const errLeftOut = refusal("Robocode left out a robot that it could not load; --log-level debug shows why")

func newTable(b Battle, robots []robot) *table {
	t := &table{seats: map[int]*seat{}, log: b.Log, shots: b.Shots}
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
	t.charged = threadCPU()
	for {
		kind, body, err := w.read()
		if err != nil {
			return Result{}, err
		}
		switch kind {
		case turnFrame:
			if err := t.answer(&numbers{rest: body}, w); err != nil {
				return Result{}, err
			}
		case shotFrame:
			if n := (&numbers{rest: body}); t.shots != nil {
				t.shots(Shot{Round: n.nextInt() + 1, Turn: n.nextInt(), Owner: n.nextInt(), Heading: n.angle(), Power: n.next()})
			}
		case resultFrame:
			t.turnTo(nil)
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

// turnTo reads the thread's clock only between seats, as that is a system call.
func (t *table) turnTo(s *seat) {
	if t.serving != s && t.serving != nil {
		now := threadCPU()
		t.serving.cpu, t.charged = t.serving.cpu+now-t.charged, now
	}
	t.serving = s
}

func (t *table) answer(n *numbers, w *wire) error {
	exchange, id := n.next(), n.nextInt()
	s := t.seats[id]
	if s == nil {
		return errLeftOut
	}
	t.turnTo(s)
	if err := s.observe(n); err != nil {
		return err
	}
	w.begin(ordersFrame)
	w.add(exchange)
	s.order(w)
	return w.send()
}

func (t *table) result(n *numbers) (Result, error) {
	r := Result{Turns: n.nextInt(), Tanks: t.results}
	for i := range r.Tanks {
		tank := &r.Tanks[i]
		tank.Score = robocode.Score{
			Survival: n.next(), LastSurvivor: n.next(), BulletDamage: n.next(),
			BulletKill: n.next(), RammingDamage: n.next(), RammingKill: n.next(),
		}
		turns, skipped, cpu := n.nextInt(), n.nextInt(), time.Duration(n.next())
		if s := t.seats[i+1]; s != nil {
			if cpu += s.cpu; s.obs.Clock == 0 {
				return Result{}, errLeftOut
			}
		}
		tank.Skipped, tank.CPUPerTurn = skipped, cpu/time.Duration(max(1, turns))
	}
	if n.short || len(n.rest) > 0 {
		return Result{}, errLeftOut
	}
	return r, nil
}
