// Package tankroyale puts a player on a real Tank Royale server.
package tankroyale

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/botd/games/robocode"
)

// Tank is a player's place on one server. Its clock and its count of games keep
// rising from one connection to the next.
type Tank struct {
	address string
	profile Profile
	player  robocode.Player
	obs     robocode.Observation
	intent  robocode.Intent
	paint   robocode.Colours // ordered, and not yet sent
}

// NewTank prepares a player for the server at a ws:// or wss:// address. It does not connect.
func NewTank(address string, profile Profile, player robocode.Player) *Tank {
	return &Tank{address: address, profile: profile, player: player}
}

func (t *Tank) startGame(m *message) error {
	s := m.GameSetup
	if min(s.Width, s.Height) <= 2*robocode.TankRadius || s.GunCooling <= 0 {
		return fmt.Errorf("the server started a game that cannot be played: a field of %g by %g, and guns that cool by %g", s.Width, s.Height, s.GunCooling)
	}
	o := &t.obs
	o.Rules = &robocode.Rules{Engine: robocode.TankRoyale, Width: s.Width, Height: s.Height, GunCooling: s.GunCooling, InactivityTurns: s.InactivityTurns}
	o.Game, o.Round, o.Rounds, o.ID, o.Teammates = o.Game+1, 0, s.Rounds, m.MyID, m.TeammateIDs
	return nil
}

// act shows the player a tick and takes its orders.
func (t *Tank) act(tick *message) {
	t.observe(tick)
	t.intent = robocode.Intent{}
	t.player.Act(&t.obs, &t.intent)
	t.intent.Tidy()
	t.paint = t.paint.With(t.intent.Colours)
}

// answer words the latest orders, with the colours of any that went unsent.
func (t *Tank) answer() intent {
	t.intent.Colours, t.paint = t.paint, robocode.Colours{}
	return newIntent(&t.intent)
}

func (t *Tank) observe(tick *message) {
	o, self := &t.obs, &tick.Self
	o.ClearEvents()
	if tick.Round != o.Round {
		o.Round, o.Turn = tick.Round, 0
	}
	o.Clock += max(1, tick.Turn-o.Turn)
	o.Turn, o.Dead = tick.Turn, self.Energy < 0
	o.Self = robocode.Tank{Motion: self.motion(), Gun: heading(self.Gun), Radar: heading(self.Radar), Energy: self.Energy, GunHeat: self.GunHeat}
	o.Enemies = self.Enemies
	for _, b := range tick.Bullets {
		o.Bullets = append(o.Bullets, b.convert())
	}
	for i := range tick.Events {
		t.note(&tick.Events[i])
	}
	// The server's lists come in no order.
	slices.SortFunc(o.Bullets, func(a, b robocode.Bullet) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(o.Scans, func(a, b robocode.Scan) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(o.Hits, func(a, b robocode.Hit) int { return cmp.Compare(a.Bullet.ID, b.Bullet.ID) })
}

func (t *Tank) note(e *event) {
	switch o := &t.obs; e.Type {
	case scanEvent:
		o.Scans = append(o.Scans, robocode.Scan{ID: e.Scanned, Motion: e.motion(), Energy: e.Energy, Teammate: slices.Contains(o.Teammates, e.Scanned)})
	case "BulletFiredEvent":
		o.Fired = append(o.Fired, e.Bullet.convert())
	case "BulletHitBotEvent":
		o.Hits = append(o.Hits, robocode.Hit{Bullet: e.Bullet.convert(), Victim: e.Victim, Energy: e.Energy})
		t.noteDeath(e)
	case "BulletHitBulletEvent":
		o.Intercepts = append(o.Intercepts, robocode.Intercept{Own: e.Bullet.convert(), Other: e.HitBullet.convert()})
	case "BulletHitWallEvent":
		o.Missed = append(o.Missed, e.Bullet.convert())
	case "BotHitBotEvent":
		o.Collisions = append(o.Collisions, robocode.Collision{Other: e.Victim, Energy: e.Energy, Rammed: e.Rammed})
		t.noteDeath(e)
	case "BotHitWallEvent":
		o.HitWall = true
	}
}

// noteDeath reads a death from a victim's energy, as the server announces none to bots.
func (t *Tank) noteDeath(e *event) {
	if o := &t.obs; e.Energy < 0 && e.Victim != o.ID && !slices.Contains(o.Deaths, e.Victim) {
		o.Deaths = append(o.Deaths, e.Victim)
	}
}

// eventful reports whether a tick holds news that the next one will not repeat.
func eventful(tick *message) bool {
	return slices.ContainsFunc(tick.Events, func(e event) bool { return e.Type != scanEvent })
}
