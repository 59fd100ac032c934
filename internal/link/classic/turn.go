package classic

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// The kinds of record that follow a turn's status; Relay.java has the same list.
const (
	scanRecord = iota + 1
	flyingRecord
	firedRecord
	hitRecord
	interceptRecord
	missedRecord
	collisionRecord
	wallRecord
	deathRecord
	deadRecord
)

// seat translates between one player and its robot in the engine.
type seat struct {
	player    robocode.Player
	obs       robocode.Observation
	intent    robocode.Intent
	paint     robocode.Colours
	deadMates int
	cpu       time.Duration
}

// angle converts from the engine's angles, which run clockwise from north.
func (n *numbers) angle() float64 { return geom.Wrap(math.Pi/2 - n.next()) }

func (n *numbers) vec() geom.Vec { return geom.Vec{X: n.next(), Y: n.next()} }

// observe reads a turn into the seat's Observation.
func (s *seat) observe(n *numbers) error {
	o := &s.obs
	o.ClearEvents()
	round, turn, others := n.nextInt()+1, n.nextInt(), n.nextInt()
	if round != o.Round {
		o.Round, o.Turn, s.deadMates = round, -1, 0
	}
	o.Clock += max(1, turn-o.Turn)
	o.Turn = turn
	o.Self = robocode.Tank{
		Motion: robocode.Motion{Pos: n.vec(), Heading: n.angle(), Speed: n.next()},
		Gun:    n.angle(), Radar: n.angle(), Energy: n.next(), GunHeat: n.next(),
	}
	for len(n.rest) > 0 {
		if err := s.record(n); err != nil {
			return err
		}
	}
	if n.short {
		return errors.New("a turn is cut short")
	}
	o.Enemies = max(0, others-len(o.Teammates)+s.deadMates)
	return nil
}

func (s *seat) record(n *numbers) error {
	o := &s.obs
	switch kind := n.nextInt(); kind {
	case scanRecord:
		id, bearing, distance := n.nextInt(), n.next(), n.next()
		pos := o.Self.Pos.Add(geom.Polar(o.Self.Heading-bearing, distance))
		o.Scans = append(o.Scans, robocode.Scan{
			ID: id, Motion: robocode.Motion{Pos: pos, Heading: n.angle(), Speed: n.next()},
			Energy: n.next(), Teammate: slices.Contains(o.Teammates, id),
		})
	case flyingRecord:
		o.Bullets = append(o.Bullets, s.bullet(n))
	case firedRecord:
		o.Fired = append(o.Fired, s.bullet(n))
	case hitRecord:
		o.Hits = append(o.Hits, robocode.Hit{Victim: n.nextInt(), Energy: n.next(), Bullet: s.bullet(n)})
	case interceptRecord:
		o.Intercepts = append(o.Intercepts, robocode.Intercept{Own: s.bullet(n), Other: s.bullet(n)})
	case missedRecord:
		o.Missed = append(o.Missed, s.bullet(n))
	case collisionRecord:
		o.Collisions = append(o.Collisions, robocode.Collision{Other: n.nextInt(), Energy: n.next(), Rammed: n.next() != 0})
	case wallRecord:
		o.HitWall = true
	case deathRecord:
		id := n.nextInt()
		o.Deaths = append(o.Deaths, id)
		if slices.Contains(o.Teammates, id) {
			s.deadMates++
		}
	case deadRecord:
		o.Dead = true
	default:
		return fmt.Errorf("a turn holds a record of unknown kind %d", kind)
	}
	return nil
}

func (s *seat) bullet(n *numbers) robocode.Bullet {
	return robocode.Bullet{ID: n.nextInt(), Owner: n.nextInt(), Pos: n.vec(), Heading: n.angle(), Power: n.next()}
}

// order has the player act, and adds its orders to the frame being written.
func (s *seat) order(w *wire) {
	s.intent = robocode.Intent{}
	i := &s.intent
	s.player.Act(&s.obs, i)
	i.Tidy()
	w.add(i.Speed, -i.Turn, -i.GunTurn, -i.RadarTurn, i.Fire)
	if paint := s.paint.With(i.Colours); paint != s.paint {
		s.paint = paint
		w.add(float64(paint.Body), float64(paint.Gun), float64(paint.Radar), float64(paint.Bullet), float64(paint.Scan))
	}
}
