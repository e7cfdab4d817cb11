# The defaults, which are built into the binary. A file of your own, given with --config or
# GRIDPRESS_CONFIG, sets only what it changes. docs/config.md describes every key.

## The calendar. It is stored with the first day written. A key that is left out takes the stored
## value; one that disagrees is refused until `gridpress reconfigure` applies it.

## The date of the first day (default: the date of the first fill), and its number.
## These two never change once stored.
# first_day: 2027-01-01
# first_number: 1

## Where dates and release times are read: an IANA name, such as America/New_York.
# timezone: UTC

## Wall-clock time from local midnight at which a day goes out. -2h is 22:00 the evening before.
# release_offset: 0s

## optional: every day goes out on time. required: only approved days do.
# review: optional

## The weekdays that have an issue, and dates that have none; MM-DD is every year. Numbers count issues.
# publishes: mon-sun
# days_off: [12-25, 2027-05-03, easter-2, fourth Thursday of November]

## Filling.

## fill keeps today and this many more days, up to 3660.
days_ahead: 14

## When serve fills, in the time zone above. "@every 1h" works too.
schedule: "0 2 * * *"

## false: with no DATABASE_URL, fail rather than start a second series in a private Postgres.
private_database: true

## The most connections of each of the two pools, the readers' and the staff's (default: 4, or one for each core).
# max_connections: 4

## Knowing early, for serve and fill. GRIDPRESS_ALERT_URL and GRIDPRESS_HEARTBEAT_URL win over the two URLs.

## Gets a JSON POST when a run fails, a day is missing, tomorrow waits for approval, few days are ready
## or an export is stale.
# alert_url: https://example.org/hooks/SECRET

## json suits Slack, Discord and your own code; teams sends a card; auto goes by the URL.
alert_format: auto

## Alert when fewer days than this are ready. It counts as days_ahead at most; 0 is never.
alert_below_days: 3

## Gets a GET after each good run.
# heartbeat_url: https://example.org/ping/SECRET

## What readers get.
api:
  ## When the API and export --format json give answers: always, next-day, never or a delay such as 7d.
  solutions: always
  ## The feed's name.
  title: Daily Sudoku
  ## Where readers reach serve's public address. It makes the feed's links absolute.
  # base_url: https://example.org/sudoku

## The proxies whose X-Forwarded-For says who a reader is, so that each reader has their own limits.
trusted_proxies: [127.0.0.0/8, "::1"]

## What editors get.
desk:
  ## The names by which the desk may be reached, such as a proxy's. localhost and IP addresses always work.
  hosts: []

## The site on serve's public address: true, false, or the settings that docs/player.md lists, as in
## {name: The Daily Grid, logo: logo.svg, accent: "#a3261f", copyright: © The Daily Grid, language: en}
player: true

## true: readers of every series can compare their times and make circles. docs/results.md says what is then kept.
results: false

## The house style on paper: the masthead (default: title, or Sudoku), your own .ttf, .otf or .ttc, and the
## language of dates and fixed words.
# print: {masthead: The Daily Grid, font: [fonts/house.ttf], language: en, line: 0.3, tint: 20}

## The puzzles of each day. A change applies to days not yet made, and `gridpress remake` brings it to drafts.

## classic (gentle, easy, medium, hard, expert), extended (those, then master, diabolical, extreme)
## or tiers (easy, medium, hard, expert, evil).
ladder: classic

## The default slots follow the ladder; these are classic's.
## Optional in each: label, variant, minutes, style, require, pattern, symmetry, relax_symmetry, method, min_clues,
## max_clues, ladder, min_rating, max_rating, weekdays, candidates, solutions, hints, entry_cells, instructions.
## A level, or minutes, may go by weekday: {mon-fri: medium, sat-sun: hard}.
# slots:
#   - {name: gentle, size: 9, level: gentle}
#   - {name: easy, size: 9, level: easy}
#   - {name: medium, size: 9, level: medium}
#   - {name: hard, size: 9, level: hard}
#   - {name: expert, size: 9, level: expert}
#   - {name: mini-gentle, size: 6, level: gentle}
#   - {name: mini-easy, size: 6, level: easy}

## Each slot picks from at least so many puzzles, by effort, technique and look. 1 takes the first.
candidates: 20

## weekly: each slot's effort climbs from Monday to Sunday, within its level.
ramp: none

## Dates with puzzles of their own: YYYY-MM-DD, or MM-DD for every year.
# specials:
#   - {date: 12-25, slot: medium, pattern: tree, title: Season's greetings}
#   - {date: 2027-06-08, require: swordfish, title: Gone fishing}

## All of the above is the series main, whose name for people is its title. newspaper.yaml has a publisher's whole list.
# title: Daily Sudoku
# series:
#   sunday: {title: The Sunday Prize, publishes: [sun], slots: [{name: prize, level: expert, solutions: 7d}]}

## Older issues for subscribers only, who show a token that you have signed.
# subscribers: {free_issues: 1, subscribe_url: "https://example.org/subscribe", jwks_url: "https://example.org/keys"}

## Puzzles with no date, for an app or a book. `gridpress pack` makes them.
# packs:
#   starter: {title: First steps, sections: [{name: easy, level: easy, count: 200}]}
