// Command fitviews derives the weights of a Robocode personality's views. It
// plays the personality against some opponents, fits the views to the waves of
// those battles, and prints them as they go in a personality file.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"strings"

	"example.com/botd/personality"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/forecast/fit"
)

type options struct {
	character, against string
	surf               bool
	rounds, steps      int
	prune              float64
	seed               uint64
}

func main() {
	var o options
	flag.StringVar(&o.character, "character", "duellist", "the personality, by name or path")
	flag.StringVar(&o.against, "against", "by-the-book,jinker", "characters, met in the arena, and robots, met in the classic engine; one battle each")
	flag.BoolVar(&o.surf, "surf", false, "fit surf.views rather than gun.views")
	flag.IntVar(&o.rounds, "rounds", 35, "rounds of a battle")
	flag.IntVar(&o.steps, "steps", 250, "gradient steps")
	flag.Float64Var(&o.prune, "prune", 0.1, "drop the features that put less than this between two shots")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the battles and the samples")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "fitviews:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	if o.steps < 1 {
		return errors.New("-steps is at least 1")
	}
	library := &personality.Library{Game: "robocode"}
	p, err := library.Load(o.character, "shield.enabled=no") // a shield would leave no waves to learn from
	if err != nil {
		return err
	}
	var sides struct {
		Gun, Surf struct {
			Views     []forecast.View
			TrustRate float64
		}
	}
	if err := p.Machine.Params().Decode(&sides); err != nil {
		return err
	}
	key, side := "gun", sides.Gun
	if o.surf {
		key, side = "surf", sides.Surf
	}

	dice, opponents := rand.New(rand.NewPCG(o.seed, 0)), strings.Split(o.against, ",")
	battles := make([]fit.Battle, len(opponents))
	for i, name := range opponents {
		if battles[i], err = study(ctx, library, p, name, o, dice.Uint64()); err != nil {
			return fmt.Errorf("against %s: %w", name, err)
		}
	}
	views, err := fit.Views(side.Views, battles, o.steps, dice)
	if err != nil {
		return err
	}
	views = fit.Prune(views, battles, o.prune)

	var text strings.Builder
	for i, name := range opponents {
		before, errBefore := fit.Replay(side.Views, side.TrustRate, battles[i])
		after, errAfter := fit.Replay(views, side.TrustRate, battles[i])
		if err := errors.Join(errBefore, errAfter); err != nil {
			return err
		}
		fmt.Fprintf(&text, "# %q: %.3f bits a shot, from %.3f, over %d shots\n", name, after.Bits, before.Bits, after.Shots)
	}
	fmt.Fprintf(&text, "%s.views:\n", key)
	for i := range views {
		describe(&text, &views[i], side.Views[i].Features)
	}
	_, err = io.WriteString(out, text.String())
	return err
}

// describe writes what fitting changes in a view, so that it can extend the personality that was fitted.
func describe(text *strings.Builder, v *forecast.View, original []forecast.Feature) {
	fmt.Fprintf(text, "  %s:\n    weight: %.2g\n", v.Name, v.Weight)
	if v.Kind != forecast.Neighbours {
		return
	}
	fmt.Fprintf(text, "    smoothing: %.2g\n    decay: %.5f\n", v.Smoothing, v.Decay)
	if len(original) > 0 {
		text.WriteString("    features:\n")
	}
	kept := v.Features
	for _, f := range original {
		if len(kept) == 0 || kept[0].Name != f.Name {
			fmt.Fprintf(text, "      %s: off\n", f.Name)
			continue
		}
		fmt.Fprintf(text, "      %s: {weight: %.3g, curve: %.2g}\n", f.Name, kept[0].Weight, kept[0].Curve)
		kept = kept[1:]
	}
}
