# echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
# docker compose up -d
services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: gridpress
      POSTGRES_DB: gridpress
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the image's set-up server already answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, gridpress]
      interval: 5s
      timeout: 3s
      retries: 12

  gridpress:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://gridpress@postgres/gridpress?sslmode=disable
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      GRIDPRESS_ALERT_URL: ${GRIDPRESS_ALERT_URL:-}
      GRIDPRESS_HEARTBEAT_URL: ${GRIDPRESS_HEARTBEAT_URL:-}
    volumes:
      - ./configs/server.yaml:/etc/gridpress/config.yaml:ro
    ports:
      - "8080:8080"
      # The desk and the metrics, for this machine only.
      - "127.0.0.1:8081:8081"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 15s
      timeout: 6s

volumes:
  postgres:
