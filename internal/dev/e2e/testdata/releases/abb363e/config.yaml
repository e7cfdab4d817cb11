# Its dates lie far from any day on which the tests run.
timezone: Europe/London
release_offset: 6h
first_day: 2024-01-01
first_number: 101
review: required
days_ahead: 0
candidates: 4
private_database: false
api: {solutions: next-day, title: The Daily, base_url: "https://example.org/sudoku"}
slots:
  - {name: big, label: Grande, level: {mon-fri: medium, sat-sun: hard}}
  - {name: mini, size: 6, level: gentle}
specials:
  - {date: 01-03, slot: big, pattern: heart, title: With love}
