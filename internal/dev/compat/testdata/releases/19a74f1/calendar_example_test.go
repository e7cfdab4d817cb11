package release_test

import (
	"fmt"
	"log"
	"time"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

func ExampleCalendar() {
	first, err := calendar.ParseDate("2027-01-01")
	if err != nil {
		log.Fatal(err)
	}
	series := calendar.Calendar{FirstDay: first, FirstNumber: 1, Zone: time.UTC, ReleaseOffset: -2 * time.Hour}
	fmt.Println("day 32 is", series.Date(32), "and goes out at", series.ReleaseAt(32).Format(time.DateTime))
	// Output: day 32 is 2027-02-01 and goes out at 2027-01-31 22:00:00
}
