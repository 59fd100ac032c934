// Package fsm runs hierarchical state machines that are declared as data.
//
// A [Chart] says which facts a game reports, which states exist and when to move
// between them. [Compile] checks it and gives a [Machine], which is immutable and
// may be shared by any number of goroutines. Each bot has an [Instance] of that
// machine and its own [Facts].
//
// # A step
//
// [Instance.Step] sets the time, makes one selection for each event in order, and
// then one selection among the rows without an event, so it always ends. A
// selection follows W3C SCXML: interrupts first, then the innermost source, then
// the chart's order, with at most one row per parallel region. A [Listener] hears
// of the chosen rows, then of the states left, innermost first, then of the states
// entered, outermost first.
//
// # Arithmetic
//
// Guards compute in float64, by IEEE 754, and never fail. A division by zero gives
// an infinity, or NaN for 0/0. NaN passes through arithmetic, min, max and abs, and
// every comparison with it is false except !=. A comparison that involves a score
// or a duration holds to within 1e-9.
package fsm
