package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

var graphFormats = []string{"mermaid", "dot", "svg"}

func (a *app) graphCommand() *cobra.Command {
	var format, output string
	var brief bool
	cmd := &cobra.Command{
		Use:     "graph CHARACTER|CHART",
		Short:   "Draw a chart with a personality's thresholds filled in",
		Example: "  botd graph tremulous/berserker\n  botd graph my-bot.yaml --format dot\n  botd graph robocode --brief -o robocode.svg",
		Args:    needs("a character, a personality file or a chart", 1, 1),
	}
	cmd.Flags().StringVar(&format, "format", "", "mermaid, dot, or svg through Graphviz (default: by the output's name, else mermaid)")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `FILE` instead of standard output")
	cmd.Flags().BoolVar(&brief, "brief", false, "label the rows with their names only")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(graphFormats, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	a.setFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		byName := map[string]string{".dot": "dot", ".gv": "dot", ".svg": "svg"}[strings.ToLower(filepath.Ext(output))]
		format = fsm.Fold(cmp.Or(format, byName, "mermaid"))
		if fsm.IndexOf(graphFormats, format) < 0 {
			return usageError{fsm.Unknown("format", format, graphFormats)}
		}
		if yamlfile.IsPath(output) {
			return usagef("--output takes the name of the picture to write, not of a YAML file")
		}
		p, err := a.loadOne(args[0])
		if err != nil {
			return err
		}
		picture, err := draw(cmd.Context(), p.Machine, format, fsm.Detail(!brief))
		switch {
		case err != nil:
			return err
		case output != "":
			return os.WriteFile(output, picture, 0o666)
		case a.json:
			return a.printJSON(map[string]string{"format": format, "graph": string(picture)})
		}
		_, err = a.out.Write(picture)
		return err
	}
	return cmd
}

func draw(ctx context.Context, m *fsm.Machine, format string, detail fsm.Detail) ([]byte, error) {
	switch format {
	case "mermaid":
		return []byte(m.Mermaid(detail)), nil
	case "dot":
		return []byte(m.DOT(detail)), nil
	}
	var complaint strings.Builder
	dot := exec.CommandContext(ctx, "dot", "-Tsvg")
	dot.Stdin, dot.Stderr = strings.NewReader(m.DOT(detail)), &complaint
	svg, err := dot.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New(`SVG needs Graphviz's "dot" on the PATH; install Graphviz, or use --format mermaid or dot`)
	} else if err != nil {
		return nil, fmt.Errorf("running Graphviz: %w: %s", cmp.Or(ctx.Err(), err), strings.TrimSpace(complaint.String()))
	}
	return svg, nil
}
