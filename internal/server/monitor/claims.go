package monitor

import (
	"context"
	"time"

	"github.com/gridpress/gridpress/store"
)

// claimAlert reports whether the caller is the one process that should send an alert: it is, unless
// another has claimed the same event within the period, and about as late a day.
func claimAlert(ctx context.Context, db *store.Store, event string, lastDay int, period time.Duration) (bool, error) {
	rows, err := db.Conn().Exec(ctx, `
		INSERT INTO gridpress.alerts AS a VALUES ($1, $2, $3, statement_timestamp())
		ON CONFLICT (series, event) DO UPDATE SET about = $3, sent_at = statement_timestamp()
		WHERE a.about < $3 OR a.sent_at <= statement_timestamp() - $4::interval`, db.Name(), event, lastDay, period)
	return rows > 0, err
}

// forgetAlerts ends the claims on events that are over, or whose alert could not be delivered.
func forgetAlerts(ctx context.Context, db *store.Store, events ...string) error {
	_, err := db.Conn().Exec(ctx, `DELETE FROM gridpress.alerts WHERE series = $1 AND event = ANY ($2)`, db.Name(),
		events)
	return err
}
