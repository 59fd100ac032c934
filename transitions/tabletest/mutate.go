package tabletest

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/botd/fsm"
)

// Mutation is the outcome of changing the charts in small ways, one change at a time.
type Mutation struct {
	Noticed    int          `json:"noticed"`
	Equivalent int          `json:"equivalent"` // changes that provably make no difference
	Unnoticed  []fsm.Mutant `json:"unnoticed"`
}

type mutantFate uint8

const (
	unnoticed mutantFate = iota
	noticed
	equivalent
)

// Mutate finds the changes to comparisons, thresholds and row order that make no
// case fail. The suites must pass as they are.
func Mutate(ctx context.Context, suites ...*Suite) (Mutation, error) {
	mutation := Mutation{Unnoticed: []fsm.Mutant{}}
	for _, group := range byChart(suites) {
		mutants := group.base.Mutants()
		fates := make([]mutantFate, len(mutants))
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i, mutant := range mutants {
			workers.Go(func() error {
				if ctx.Err() == nil {
					fates[i] = group.try(mutant)
				}
				return ctx.Err()
			})
		}
		if err := workers.Wait(); err != nil {
			return mutation, err
		}
		for i, fate := range fates {
			switch fate {
			case noticed:
				mutation.Noticed++
			case equivalent:
				mutation.Equivalent++
			case unnoticed:
				mutation.Unnoticed = append(mutation.Unnoticed, mutants[i])
			}
		}
	}
	return mutation, nil
}

func (g *chartCases) try(mutant fsm.Mutant) mutantFate {
	mutated := map[*fsm.Machine]*fsm.Machine{}
	for _, c := range g.cases {
		if mutated[c.machine] == nil {
			m, err := fsm.Compile(mutant.Apply(c.machine.Chart()))
			if err != nil {
				return noticed
			}
			mutated[c.machine] = m
		}
		if _, failure := c.run(mutated[c.machine], false); failure != nil {
			return noticed
		}
	}
	if slices.ContainsFunc(g.machines, func(m *fsm.Machine) bool { return !m.ActsLike(mutated[m]) }) {
		return unnoticed
	}
	return equivalent
}
