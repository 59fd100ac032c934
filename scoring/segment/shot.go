package segment

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// Where the features that have no natural end are cut off.
const (
	mostTurns   = 50
	mostFlights = 2
	mostOrbit   = 1.5
	mostPhase   = 8

	wallZone         = 100     // pixels within which a wall is near
	wallSpaceRange   = 4.0 / 9 // of the field's long side
	antigravityRange = 100     // pixels at which one tank pushes with force 1
)

// Situation is what a shooter knows as it aims.
type Situation struct {
	Rules  *robocode.Rules
	Source geom.Vec
	Target Track
	Power  float64
	// Real is false for a wave that carries no bullet, Phase turns from one that does.
	Real       bool
	Phase      int
	ShotsFired int
	// NextWaveTime is the turns until an earlier shot reaches the target, and NextWaveOffset
	// the target's angle off that shot's line of fire, anticlockwise, in escape angles.
	NextWaveTime, NextWaveOffset float64
	// Force is the sum of Push on the target from every other tank.
	Force geom.Vec
	// Enemies counts the shooter's living enemies, and Teammates the target's living team-mates.
	Enemies, Teammates int
}

// Shot is a Situation, measured. A guess factor is an angle off Bearing,
// divided by Escape, and positive in the target's Direction. It is not clamped.
type Shot struct {
	Situation
	Bearing   float64
	Direction float64 // 1 if the target circles the source anticlockwise, else -1
	Escape    float64 // the greatest angle that the target could reach on an open field
	Features  Vector
}

// Factor converts a heading to a guess factor.
func (s *Shot) Factor(heading float64) float64 {
	return geom.Wrap(heading-s.Bearing) * s.Direction / s.Escape
}

// Heading converts a guess factor to a heading.
func (s *Shot) Heading(factor float64) float64 {
	return s.Bearing + factor*s.Direction*s.Escape
}

// HalfWidth is about half the guess factors that the target's hull covers.
func (s *Shot) HalfWidth() float64 {
	return robocode.TankRadius / float64(s.Features[Distance]) / s.Escape
}

// Push is the antigravity force that a tank at from puts on one at on.
func Push(from, on geom.Vec) geom.Vec {
	away := on.Sub(from)
	return away.Unit().Scale(antigravityRange * antigravityRange / max(1, away.Dot(away)))
}

// Measure works out everything else in the Shot from its Situation.
func (s *Shot) Measure() {
	line := s.Target.Pos.Sub(s.Source)
	distance := max(line.Len(), robocode.TankRadius)
	out := line.Scale(1 / distance)
	travel := geom.Polar(s.Target.Heading, s.Target.Gear)
	s.Bearing = line.Angle()
	s.Direction = math.Copysign(1, out.Cross(travel))
	s.Escape = EscapeAngle(s.Power)
	flight := distance / robocode.BulletSpeed(s.Power)

	s.set(Distance, distance)
	s.set(FlightTime, flight)
	s.set(BulletPower, s.Power)
	s.measureMotion(out, travel)
	s.measureWalls(travel)
	s.measureTimers(flight)
	s.measureBattle(flight)
}

// SetFate records how the shot's bullet ended.
func (s *Shot) SetFate(hit, shotDown bool) {
	s.Features[WasHit], s.Features[WasShotDown] = 0, 0
	if hit {
		s.set(WasHit, 1)
	}
	if shotDown {
		s.set(WasShotDown, 1)
	}
}

func (s *Shot) set(f Feature, value float64) { s.Features[f] = float32(value) }

func (s *Shot) measureMotion(out, travel geom.Vec) {
	t := &s.Target
	speed := math.Abs(t.Speed)
	s.set(Speed, speed)
	s.set(HeadingChange, geom.Degrees(t.Turn)*s.Direction)
	s.set(RelativeHeading, geom.Degrees(math.Acos(geom.Clamp(out.Dot(travel), -1, 1))))
	s.set(LateralSpeed, speed*math.Abs(out.Cross(travel)))
	s.set(AdvancingSpeed, -speed*out.Dot(travel))
	s.set(Acceleration, max(t.Acceleration, -robocode.Deceleration))
	s.set(Moved10, out.Cross(t.Moved10)*s.Direction)
	s.set(Moved20, out.Cross(t.Moved20)*s.Direction)
}

func (s *Shot) measureWalls(travel geom.Vec) {
	r, at := s.Rules, s.Target.Pos
	s.Features[NearWall] = 0
	for _, gap := range [...]float64{min(at.X, r.Width-at.X), min(at.Y, r.Height-at.Y)} {
		if gap < wallZone {
			s.Features[NearWall]++
		}
	}
	unit := max(r.Width, r.Height) * wallSpaceRange
	s.set(WallSpaceAhead, min(1, wallSpace(r, at, travel)/unit))
	s.set(WallSpaceBehind, min(1, wallSpace(r, at, travel.Scale(-1))/unit))

	escapeAhead, escapeBehind := EscapeAngles(r, s.Source, at, s.Power)
	orbitAhead, orbitBehind := orbitRoom(r, s.Source, at)
	if s.Direction < 0 {
		escapeAhead, escapeBehind, orbitAhead, orbitBehind = escapeBehind, escapeAhead, orbitBehind, orbitAhead
	}
	s.set(EscapeAhead, escapeAhead/s.Escape)
	s.set(EscapeBehind, escapeBehind/s.Escape)
	s.set(OrbitAhead, min(mostOrbit, orbitAhead/s.Escape))
	s.set(OrbitBehind, min(mostOrbit, orbitBehind/s.Escape))
}

func (s *Shot) measureTimers(flight float64) {
	t := &s.Target
	s.set(SinceStop, float64(min(mostTurns, t.SinceStop)))
	s.set(SinceSpeedChange, float64(min(mostTurns, t.SinceSpeedChange)))
	s.set(SinceFullSpeed, float64(min(mostTurns, t.SinceFullSpeed)))
	s.set(SteadyFlights, min(mostFlights, float64(t.SinceSpeedChange)/flight))
	s.set(ReversalFlights, min(mostFlights, float64(t.SinceReversal)/flight))
	s.set(BrakingFlights, min(mostFlights, float64(t.SinceBraking)/flight))
}

func (s *Shot) measureBattle(flight float64) {
	s.Features[WaveType], s.Features[ShotPhase] = 0, 0
	if !s.Real {
		s.set(WaveType, 1)
		s.set(ShotPhase, float64(min(mostPhase, s.Phase)))
	}
	s.set(ShotsFired, float64(s.ShotsFired))
	s.set(NextWaveTime, geom.Clamp(s.NextWaveTime/flight, 0, 1))
	s.set(NextWaveFactor, geom.Clamp(s.NextWaveOffset*s.Direction, -1, 1))
	s.SetFate(false, false)
	s.set(Antigravity, min(1, s.Force.Len()))
	s.set(RobotsRemaining, float64(s.Enemies))
	s.set(Teammates, float64(s.Teammates))
}
