package colosseum

import "example.com/botd/games/geom"

// Player is a defender. It is handed a cleared Intent, and must keep neither argument.
type Player interface {
	Act(*Observation, *Intent)
}

// Observation is what the defender sees. Lists are in rising order of ID.
type Observation struct {
	Tick         int // 1 at the start of each match
	HP           int
	Stock        int // interceptors not yet launched
	Ammo         int
	Tracks       []Track
	Interceptors []Interceptor
}

// NextInterceptor returns the ID that the next interceptor to be launched will get.
func (o *Observation) NextInterceptor() ID { return ID(InterceptorStock - o.Stock + 1) }

// Track is one tick's noisy radar report of a drone.
type Track struct {
	ID    ID
	Pos   geom.Vec
	Vel   geom.Vec // the drone's last move
	Class Class
}

// Interceptor is an interceptor in flight. Its position is exact.
type Interceptor struct {
	ID     ID
	Target ID // may name a drone that is gone
	Pos    geom.Vec
	Age    int
}

// Pursue returns the move of an interceptor that steers from a point at a target
// with the given position and velocity.
func Pursue(from, pos, vel geom.Vec) geom.Vec {
	aim := pos.Add(vel.Scale(from.Dist(pos) / InterceptorSpeed))
	return aim.Sub(from).Unit().Scale(InterceptorSpeed)
}

// Intent is the defender's orders for one tick. Launches are applied before retargets,
// so a retarget may name an interceptor launched on the same tick.
type Intent struct {
	Launch   []ID // a target for each new interceptor; the first InterceptorsPerTick count
	Retarget []Retarget
	Gun      ID // None holds fire
}

// Retarget points an interceptor at another drone. With None it keeps its last velocity.
type Retarget struct{ Interceptor, Target ID }

// Clear empties the orders and keeps their storage.
func (i *Intent) Clear() { *i = Intent{Launch: i.Launch[:0], Retarget: i.Retarget[:0]} }
