package status

import (
	"io"
	"time"
)

// WriteCauses writes that part of a report alone, for another command to show.
func WriteCauses(out io.Writer, causes []Cause, colour bool) error {
	page := &page{report: &Report{Time: time.Now()}, colour: colour, printed: map[string]bool{}}
	for _, cause := range causes {
		page.cause(cause)
	}
	_, err := io.WriteString(out, page.text.String())
	return err
}
