package desk

// spanForm is the hidden fields of a form that acts on some days.
type spanForm struct {
	From, To int
	Seen     seen
	Back     string
}

// actionForms holds a form for each action that would change something on a list.
type actionForms struct{ Approve, Unapprove, Lock, Unlock, Reroll, Remake, Print *spanForm }

func (s dayList) actionForms(back string) actionForms {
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
	return actionForms{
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
func (s dayList) CanLock() bool { return s.actionForms("").Lock != nil }
