package report

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressInALogIsAnOccasionalLineWithTheTimeLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		p := NewProgress(&log, "tune")
		for done := range 12 {
			p.Set(done, 40)
			time.Sleep(time.Second)
		}
		p.Clear()
		assert.Regexp(t, `^tune +12% .*\(5/40\) \[5s:3\ds\]\ntune +25% .*\(10/40\) \[10s:(29|30|31)s\]\n$`, log.String())
	})
}
