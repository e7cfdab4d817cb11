package desk

// spanForm is the hidden fields of a form that acts on some days.
type spanForm struct {
	From, To int
	Seen     seen
	Back     string
}

// offers holds a form for each action that would change something on a sheet.
type offers struct{ Approve, Unapprove, Lock, Unlock, Reroll, Remake, Print *spanForm }

func (s sheet) offers(back string) offers {
	form := func(applies func(dayView) bool) (f *spanForm) {
		for _, day := range s {
			if day.Stored && applies(day) {
				if f == nil {
					f = &spanForm{From: day.Number, Seen: s.Seen(), Back: back}
				}
				f.To = day.Number
			}
		}
		return f
	}
	return offers{
		Approve:   form(func(d dayView) bool { return !d.Approved && !d.Released }),
		Unapprove: form(func(d dayView) bool { return d.Approved && !d.Gone() }),
		Lock:      form(func(d dayView) bool { return !d.Locked && !d.Released }),
		Unlock:    form(func(d dayView) bool { return d.Locked }),
		Reroll:    form(func(d dayView) bool { return !d.Sealed() || len(s) == 1 }),
		Remake:    form(func(d dayView) bool { return d.Misfit != nil && d.Misfit.CanRemake }),
		Print:     form(func(dayView) bool { return true }),
	}
}

// CanLock reports whether a lock would change any of the days.
func (s sheet) CanLock() bool { return s.offers("").Lock != nil }
