# From the clone's top folder: docker compose --env-file .env -f deploy/compose.yaml up -d
name: lootledger

services:
  bot:
    build: ..
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in .env}
      LOOTLEDGER_DATABASE: postgresql://lootledger@database/lootledger
      # Apart from the address, so that it can hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      LOOTLEDGER_BACKUP_DAYS: ${LOOTLEDGER_BACKUP_DAYS:-}
      LOOTLEDGER_COMMANDS_PER_MINUTE: ${LOOTLEDGER_COMMANDS_PER_MINUTE:-}
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    command: ["-c", "log_error_verbosity=terse"] # or an error could quote a row
    environment:
      POSTGRES_USER: lootledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server does not offer while it first sets itself up.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=lootledger"]
      interval: 2s
      retries: 30

volumes:
  backups:
  database:
