package main

import (
	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
)

// situation is a moment described on the command line.
type situation struct {
	states, events []string
	facts          assignments
	wait           float64
}

func (a *app) explainCommand() *cobra.Command {
	var given situation
	var recorded hindsight
	cmd := &cobra.Command{
		Use:   "explain [CHARACTER]",
		Short: "Say why a bot would move or not, or why a recorded one did",
		Long: "Try every row out of the active states in order of priority, and print each clause with its values,\n" +
			"the scores' terms, and where each parameter was set. Facts that are not given have their defaults.",
		Example: `  botd explain tremulous/soldier --state camp --fact health=0.4 --fact has_medkit=no
  botd explain --recording match.rec --bot soldier --at 1200
  botd explain --recording match.rec --bot soldier berserker
  botd explain --recording match.rec --bot soldier --at 1200 --save moments_test.yaml`,
		Args: recorded.check,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&given.states, "state", nil, "the active `STATE`, or one per region (default: the initial ones)")
	flags.Var(&given.facts, "fact", "a fact's value; repeatable")
	flags.StringSliceVar(&given.events, "event", nil, "an `EVENT` of this step")
	flags.Float64Var(&given.wait, "wait", 0, "the state has been active, with these facts, for this `TIME`")
	a.setFlag(cmd)
	recorded.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.Changed("recording") {
			return recorded.run(a, cmd, args)
		}
		p, err := a.loadOne(args[0])
		if err != nil {
			return err
		}
		explanation, err := given.explain(p.Machine)
		if err != nil {
			return usageError{err}
		}
		return a.printExplanation(p.Machine, explanation)
	}
	return cmd
}

func (s situation) explain(m *fsm.Machine) (fsm.Explanation, error) {
	var problems fsm.Errors
	in, err := m.NewIn(s.states...)
	problems.Include(fsm.Pos{File: "--state"}, err)
	facts := m.NewFacts()
	problems.Include(fsm.Pos{File: "--fact"}, yamlfile.AssignFacts(m, facts, s.facts...))
	events := make([]fsm.EventID, len(s.events))
	for i, name := range s.events {
		events[i], err = m.Event(name)
		problems.Include(fsm.Pos{File: "--event"}, err)
	}
	if len(problems) == 0 {
		problems.Include(fsm.Pos{File: "--wait"}, in.Linger(s.wait, facts))
	}
	if len(problems) > 0 {
		return fsm.Explanation{}, problems.Err()
	}
	return in.Explain(facts, events...), nil
}

func (a *app) printExplanation(m *fsm.Machine, explanation fsm.Explanation) error {
	explained := report.Explain(m, explanation)
	if a.json {
		return a.printJSON(explained)
	}
	table := a.table()
	explained.Write(table)
	return table.Flush()
}
