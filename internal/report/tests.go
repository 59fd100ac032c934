package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/botd/transitions/tabletest"
)

// Tests prints the failures, the coverage and, if there was one, the mutation run.
func Tests(w io.Writer, tests tabletest.Report, mutation *tabletest.Mutation) {
	for _, result := range tests.Results {
		if f := result.Failure; f != nil && f.Step > 0 {
			fmt.Fprintf(w, "%v: FAIL %s (step %d)\n    %s\n\n", f.At, Text(result.Name), f.Step, strings.ReplaceAll(f.String(), "\n", "\n    "))
		}
	}
	for _, coverage := range tests.Coverage {
		fmt.Fprintf(w, "%s: %d of %s fired (%s%%)\n", coverage.Chart, coverage.Fired, Count(coverage.Rows, "row"), Number(coverage.Percent))
		if len(coverage.Never) > 0 {
			fmt.Fprintf(w, "  never fired: %s\n", strings.Join(coverage.Never, ", "))
		}
		if len(coverage.Off) > 0 {
			fmt.Fprintf(w, "  switched off, and not counted: %s\n", strings.Join(coverage.Off, ", "))
		}
	}
	fmt.Fprintf(w, "%d passed, %d failed\n", tests.Passed, tests.Failed)
	if mutation == nil {
		return
	}
	fmt.Fprintln(w)
	for _, mutant := range mutation.Unnoticed {
		fmt.Fprintf(w, "%v: unnoticed: %s: %s\n", mutant.At, mutant.Where, mutant.Change)
	}
	fmt.Fprintf(w, "%s: %d noticed, %d unnoticed, %d that make no difference\n",
		Count(mutation.Noticed+mutation.Equivalent+len(mutation.Unnoticed), "change"), mutation.Noticed, len(mutation.Unnoticed), mutation.Equivalent)
}

// Count puts a number before a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
