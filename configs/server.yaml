# The config of the container, cron and systemd examples. default.yaml has every key.

## A job that has lost DATABASE_URL must fail, and not start a second series.
private_database: false

## Choose the zone before the first run. Changing it later takes `gridpress reconfigure`.
# timezone: America/New_York
