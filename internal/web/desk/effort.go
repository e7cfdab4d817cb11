package desk

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const effortWeeks = 6

// The plotting area of a chart, in the units of its viewBox.
const chartLeft, chartRight, chartTop, chartBottom = 40.0, 505.0, 14.0, 140.0

type effortView struct {
	Charts         []chart
	Outliers       []dot
	Days           dayList
	Earlier, Later calendar.Date
}

// chart is one slot's effort by day.
type chart struct {
	Label string
	Dots  []dot
	// Line joins the dots, Usual the targets or medians, and Band encloses what is no outlier.
	Line, Usual, Band string
	Levels, Dates     []tick
}

type dot struct {
	slotView
	Date time.Time
	X, Y float64
}

type tick struct {
	At    float64
	Label string
}

func (v *visit) effortPage() error {
	first, err := v.dateOf(v.field("from"), v.current())
	if err != nil {
		return err
	}
	days, err := v.readDates(first, 7*effortWeeks)
	if err != nil {
		return err
	}
	for len(days) > 7 && !days.Last().Stored {
		days = days[:len(days)-1]
	}
	page := effortView{Days: days, Earlier: first.Add(-7 * effortWeeks), Later: first.Add(7 * effortWeeks)}
	for _, slot := range days.slots() {
		page.Charts = append(page.Charts, newChart(days, slot))
	}
	for _, day := range days {
		for _, c := range day.SlotViews {
			if c.Outlier != "" {
				page.Outliers = append(page.Outliers, dot{slotView: c, Date: day.Date})
			}
		}
	}
	return v.render(http.StatusOK, "effort", "Effort", page)
}

// InMinutes reports whether the efforts have a unit, which a variant's lacks.
func (c chart) InMinutes() bool {
	return !slices.ContainsFunc(c.Dots, func(d dot) bool { return d.Rules != "" })
}

func newChart(days dayList, slot store.Slot) chart {
	c, highest := chart{Label: slot.Label}, 1.0
	for i, day := range days {
		x := math.Round(chartLeft + (chartRight-chartLeft)*(float64(i)+0.5)/float64(len(days)))
		if day.Date.Weekday() == time.Monday {
			c.Dates = append(c.Dates, tick{x, day.Date.Format("2 Jan")})
		}
		if found, ok := day.slotView(slot.Name); ok && !found.Lost {
			c.Dots = append(c.Dots, dot{slotView: found, Date: day.Date, X: x})
			highest = max(highest, found.Effort, found.Usual*found.factor)
		}
	}
	top := 2 * math.Ceil(highest/2)
	y := func(effort float64) float64 { return chartY(effort, top) }
	c.Levels = effortTicks(top)
	for i := range c.Dots {
		d := &c.Dots[i]
		d.Y = y(d.Effort)
		at := func(effort float64) string { return fmt.Sprintf("%g,%g ", d.X, y(effort)) }
		c.Line += at(d.Effort)
		if d.Usual > 0 {
			c.Usual += at(d.Usual)
			c.Band = at(d.Usual/d.factor) + c.Band + at(d.Usual*d.factor)
		}
	}
	return c
}

// chartY is the height of an effort on a chart that goes up to top.
func chartY(effort, top float64) float64 {
	return math.Round(chartBottom - (chartBottom-chartTop)*effort/top)
}

func effortTicks(top float64) (ticks []tick) {
	for _, level := range []float64{0, top / 2, top} {
		ticks = append(ticks, tick{chartY(level, top), fmt.Sprint(level)})
	}
	return ticks
}
