package metrics

import (
	"strings"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/fsm"
)

// LogTransition writes the line for a row that is about to leave the instance's states.
func LogTransition(log hclog.Logger, level hclog.Level, in *fsm.Instance, row fsm.RowID, reason string) {
	decl := in.Machine().Chart().Rows[row]
	log.Log(level, "transition", "row", decl.Name, "from", strings.Join(in.LeafNames(), "+"), "to", strings.Join(decl.To, "+"), "reason", reason)
}
