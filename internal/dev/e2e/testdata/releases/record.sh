#!/usr/bin/env bash
# Records what a release stores and answers, for upgrade_test.go to hold every later build to:
#
#     DATABASE_URL=an-empty-database ./record.sh BINARY COMMIT
set -euo pipefail
binary=$(realpath "$1")
cd "$(dirname "$0")"
mkdir "$2" && cp config.yaml "$2" && cd "$2"
export GRIDPRESS_CONFIG=$PWD/config.yaml GRIDPRESS_EDITOR=editor
gridpress() { "$binary" "$@"; }
puzzle() { gridpress generate --code "$1"; }
future() {
	printf '{"number": %s, "date": "%s", "puzzles": [{"slot": "big", "givens": "%s"}, {"slot": "mini", "givens": "%s"}]}\n' \
		"$1" "$2" "$(puzzle "M-$1")" "$(puzzle "G6-$1")"
}

{
	gridpress backfill 101..106
	{ future 64384 2200-01-01; future 64385 2200-01-02; future 64386 2200-01-03; } | gridpress import -
	gridpress reroll 64384..64385
	puzzle X-7 | gridpress replace 102 big --any-level --author 'Zoë, a setter' --title '<A> & "B"'
	puzzle X-7 | gridpress replace 104 big --any-level --allow-repeat
	gridpress swap 101 105 mini
	gridpress approve 101..105
	gridpress reroll 105 big --correct 'a misprint'
	gridpress note 64384 'For the anniversary'
	gridpress approve 64384
	gridpress lock 64384
	gridpress export 101..64386 --unreleased --format json --out export

	# The first two Sundays have their prize under an earlier name.
	gridpress --config <(sed s/trophy/prize/ config.yaml) backfill 40..41 --series sunday
	gridpress backfill 42 --series sunday
	gridpress export 40..42 --series sunday --format json --out export-sunday

	# Ten readers a day, who take three times the estimate.
	gridpress backfill 1..12 --series timed
	psql "$DATABASE_URL" -Xc "COPY (SELECT day_number AS day, slot, round(180 * effort) + reader AS seconds
		FROM gridpress.published, generate_series(1, 10) reader WHERE series = 'timed') TO STDOUT CSV HEADER" |
		gridpress times --series timed --import -
	gridpress calibrate --series timed
} >/dev/null
gridpress editor add editor >token.txt

exec 3< <(exec "$binary" serve --no-schedule --listen 127.0.0.1:0 --desk-listen 127.0.0.1:0)
trap "kill $!" EXIT
read -r _ public <&3

post() { curl -fsS -H "Authorization: Bearer $(cat player.txt)" --json "$2" "$public/api/v1/$1" >/dev/null; }
curl -fsS -X POST "$public/api/v1/players" | cut -d'"' -f4 | tr -d '\n' >player.txt
solution=$(psql "$DATABASE_URL" -XAtc "SELECT solution FROM gridpress.published_puzzles WHERE (day_number, slot) = (103, 'mini')")
post series/main/days/103/big/start '{}'
post series/main/days/103/mini/finish "{\"grid\": \"$solution\", \"seconds\": 95}"
post circles '{"name": "The office", "member": "Zoë"}'
pg_dump "$DATABASE_URL" --schema gridpress --no-owner --no-privileges --inserts |
	grep -v -e '^\\' -e '^--' | sed "s|$PWD|/srv/sudoku|" | cat -s >dump.sql

while read -r kind rest; do
	echo "\$ $kind $rest"
	case $kind in
	gridpress) gridpress $rest 2>/dev/null ;;
	GET) curl -s -w '\n%{http_code}\n' "$public$rest" | grep . ;;
	PLAYER) curl -s -H "Authorization: Bearer $(cat player.txt)" -w '\n%{http_code}\n' "$public$rest" | grep . ;;
	SQL) psql "$DATABASE_URL" -XAtc "SELECT string_agg(to_jsonb(q)::text, E'\n') FROM ($rest) q" ;;
	esac
done >answers.txt <<'QUESTIONS'
gridpress days 101..64386
gridpress days 101..64386 --json
gridpress show 102
gridpress show 2200-01-01 --solutions
gridpress history 102
gridpress history 105 --json
gridpress history 64384 --json
gridpress audit
gridpress editor list --json
gridpress find export/105.json --json
gridpress export 101..105 --format sdm --out -
gridpress days 40..42 --series sunday --json
gridpress times 1..12 --series timed --json
GET /api/v1/series
GET /api/v1/series/sunday/days
GET /api/v1/series/timed/days/12
GET /api/v1/series/timed/days/3/quick/times
GET /api/v1/series/main/days/103/mini/times
GET /series/sunday/feed.atom
PLAYER /api/v1/circles?day=103
SQL SELECT series, day_number, slot, variant, rules, rating, givens, solution FROM gridpress.published ORDER BY series, day_number, position
GET /api/v1/days/today
GET /api/v1/days/102
GET /api/v1/days/2024-01-03
GET /api/v1/days/106
GET /api/v1/days/64384
GET /api/v1/days?before=105&limit=2
GET /feed.atom
SQL SELECT day_number, date, extract(epoch FROM release_at) AS release_at, slot, position, label, title, size, box_rows, box_cols, ladder, level, givens, solution, clues, effort, author, revision FROM gridpress.published_puzzles ORDER BY day_number, position
SQL SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = 'gridpress.published_puzzles'::regclass ORDER BY attnum
QUESTIONS
