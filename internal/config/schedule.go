package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Schedule is a cron schedule that is known to fire. Next reads it in the location of its argument.
type Schedule struct {
	cron.Schedule
	Text string
}

// ParseSchedule reads five cron fields, or a descriptor such as @daily or @every 1h. It refuses
// what the cron library would panic on, never fire or silently turn into something else.
func ParseSchedule(text string) (Schedule, error) {
	fields := strings.Fields(text)
	switch {
	case strings.Contains(text, "TZ="):
		return Schedule{}, errors.New("a schedule takes no TZ=: it runs in the zone of the timezone key")
	case len(fields) == 2 && fields[0] == "@every":
		if period, err := time.ParseDuration(fields[1]); err != nil || period < time.Second {
			return Schedule{}, fmt.Errorf("@every needs a period of 1s or more, such as 1h, not %.40q", fields[1])
		}
	case len(fields) == 5:
		fields[4] = sundayAsZero(fields[4])
	}
	schedule, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return Schedule{}, fmt.Errorf(`%.40q is not a schedule such as "0 2 * * *" or "@every 1h": %.80s`, text,
			err.Error())
	}
	// The library looks five years ahead, which from this date include a 29 February.
	if schedule.Next(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		return Schedule{}, fmt.Errorf("%.40q never fires", text)
	}
	return Schedule{Schedule: schedule, Text: text}, nil
}

// sundayAsZero rewrites days of the week that end in 7, which crontabs allow and the library does not.
func sundayAsZero(field string) string {
	endsInSeven := regexp.MustCompile(`^(?:([0-7])-)?7(?:/([1-7]))?$`)
	items := strings.Split(field, ",")
	for i, item := range items {
		match := endsInSeven.FindStringSubmatch(item)
		if match == nil {
			continue
		}
		from, step := cmp.Or(match[1], "7")[0]-'0', cmp.Or(match[2], "1")[0]-'0'
		var days []string
		for day := from; day <= 7; day += step {
			days = append(days, strconv.Itoa(int(day%7)))
		}
		items[i] = strings.Join(days, ",")
	}
	return strings.Join(items, ",")
}
