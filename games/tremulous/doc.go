// Package tremulous is what a human bot in Tremulous 1.2 can see and do, and
// the numbers of that game. Distances are game units (a human is 30 wide and 56
// tall), times are seconds, and items, classes and structures carry the numbers
// that the network protocol gives them.
//
// A world (the built-in arena, or a link to a real server) and a [Player] share
// the work like this.
//
// The world reports what one player perceives right now, remembers nothing on
// that player's behalf, and carries out an [Intent]. Its [Navigator] owns all
// that depends on geometry: line of sight, finding and following a path, going
// round structures and players, and working loose when the body is wedged.
//
// The player owns everything else: memory of structures and enemies, estimates,
// what team-mates tell each other, the extent of bases, the search for the
// enemy, aiming, when to fire, understanding chat, and giving up on a goal.
package tremulous
