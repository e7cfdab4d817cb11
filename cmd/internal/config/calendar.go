package config

import (
	"fmt"
	"time"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

const maxOffset = 7 * 24 * time.Hour

func parseFirstDay(text string) (calendar.Date, error) {
	date, err := calendar.ParseDate(text)
	if year := date.Time().Year(); err == nil && (year < 1900 || year > 2999) {
		err = fmt.Errorf("%v looks mistyped: want a year from 1900 to 2999", date)
	}
	return date, err
}

func parseZone(name string) (string, error) {
	_, err := calendar.LoadZone(name)
	return name, err
}

func parseOffset(text string) (time.Duration, error) {
	offset, err := time.ParseDuration(text)
	if err != nil || offset.Abs() > maxOffset || offset%time.Second != 0 {
		return 0, fmt.Errorf("want a time such as 6h30m or -2h, in whole seconds and within 168h, not %.40q", text)
	}
	return offset, nil
}
