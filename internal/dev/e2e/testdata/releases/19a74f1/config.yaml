# Its dates lie far from any day on which the tests run.
timezone: Europe/London
release_offset: 6h
first_day: 2024-01-01
first_number: 101
review: required
days_ahead: 0
candidates: 4
private_database: false
results: true
api: {title: The Daily, base_url: "https://example.org/sudoku"}
slots:
  - {name: big, label: Grande, level: {mon-fri: medium, sat-sun: hard}}
  - {name: mini, size: 6, level: gentle}
specials:
  - {date: 01-03, slot: big, pattern: heart, title: With love}
series:
  sunday:
    title: The Sunday Prize
    publishes: [sun]
    review: optional
    first_day: 2024-01-01
    first_number: 40
    slots:
      - {name: trophy, level: hard, solutions: never, entry_cells: 3, instructions: Send us the shaded cells.}
      - {name: killer, variant: killer, level: easy, solutions: 7d}
      - {name: tiny, size: 4, level: gentle, hints: false}
  timed:
    review: optional
    first_day: 2024-01-01
    days_off: [2024-01-05]
    slots: [{name: quick, level: easy, candidates: 1}]
