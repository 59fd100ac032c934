package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

// Check is the outcome of checking one file or character.
type Check struct {
	Path     string        `json:"path"`
	Kind     yamlfile.Kind `json:"kind,omitempty"`
	Errors   fsm.Errors    `json:"errors,omitempty"`
	Findings []fsm.Finding `json:"warnings,omitempty"`
	Off      []string      `json:"switched_off,omitempty"`
}

// Checks is the outcome of checking several.
type Checks struct {
	OK    bool    `json:"ok"`
	Files []Check `json:"files"`
}

// Add records a check. With strict, a warning fails it.
func (c *Checks) Add(check Check, strict bool) {
	findings := check.Findings
	check.Findings = nil
	for _, finding := range findings {
		if finding.Kind == fsm.Off {
			check.Off = append(check.Off, finding.Subject)
		} else {
			check.Findings = append(check.Findings, finding)
		}
	}
	c.Files = append(c.Files, check)
	c.OK = c.OK && len(check.Errors) == 0 && (!strict || len(check.Findings) == 0)
}

// Write prints each mistake once to messages, though several files may share it, and the rest to out.
func (c Checks) Write(out, messages io.Writer) {
	seen, warnings := map[fsm.Error]bool{}, 0
	for _, check := range c.Files {
		for _, problem := range check.Errors {
			if !seen[problem] {
				fmt.Fprintln(messages, problem)
			}
			seen[problem] = true
		}
		for _, finding := range check.Findings {
			whose := ""
			if finding.At.File != check.Path {
				whose = "for " + check.Path + ", "
			}
			fmt.Fprintf(out, "%v: warning: %s%s\n", finding.At, whose, finding.Message)
		}
		if warnings += len(check.Findings); len(check.Off) > 0 && len(c.Files) == 1 {
			fmt.Fprintf(out, "%s: switched off by its parameters: %s\n", check.Path, strings.Join(check.Off, ", "))
		}
	}
	var found []string
	if len(seen) > 0 {
		found = append(found, Count(len(seen), "error"))
	}
	if warnings > 0 {
		found = append(found, Count(warnings, "warning"))
	}
	if found == nil {
		found = []string{"ok"}
	}
	fmt.Fprintf(out, "%s checked: %s\n", Count(len(c.Files), "file"), strings.Join(found, ", "))
}
