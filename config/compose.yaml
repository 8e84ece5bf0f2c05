# With SQLite:
#   DISCORD_TOKEN=... docker compose -f config/compose.yaml up -d
# With PostgreSQL (name the service, or the SQLite bot starts too):
#   DISCORD_TOKEN=... POSTGRES_PASSWORD=... docker compose -f config/compose.yaml --profile postgres up -d bot-postgres
# Both variables can be kept in config/.env instead.
name: gunbai

x-bot: &bot
  build: ..
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  healthcheck:
    test: [CMD, gunbai, health]
    interval: 30s
    start_period: 30s

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?set DISCORD_TOKEN to the token of your bot}
  # On the container's own loopback, for the health check.
  GUNBAI_MONITOR: "9464"

services:
  bot:
    <<: *bot
    environment: *settings

  bot-postgres:
    <<: *bot
    profiles: [postgres]
    environment:
      <<: *settings
      DATABASE_URL: postgres://gunbai@postgres/gunbai
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: gunbai
      # If it is empty, PostgreSQL says so and does not start.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gunbai]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
