# docs/deploying.md says how to use this. The two secrets have no default; put them in .env.

x-playlister: &playlister
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://playlister:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/playlister
    REDIS_URL: redis://redis:6379/0
    PLAYLISTER_SECRET_KEY: ${PLAYLISTER_SECRET_KEY:?Put PLAYLISTER_SECRET_KEY in .env}
    PLAYLISTER_URL: ${PLAYLISTER_URL:-http://127.0.0.1:${PLAYLISTER_PORT:-8000}}
    PLAYLISTER_HOST: 0.0.0.0
    PLAYLISTER_PORT: 8000
    PLAYLISTER_DATA_DIR: /data

x-after-migrations: &after-migrations
  web:
    condition: service_healthy

services:
  web:
    <<: *playlister
    command: [web]
    ports:
      - 127.0.0.1:${PLAYLISTER_PORT:-8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *playlister
    command: [worker]
    depends_on: *after-migrations
    volumes:
      - models:/data

  scheduler:
    <<: *playlister
    command: [scheduler]
    depends_on: *after-migrations

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: playlister
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, playlister]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # messages are only nudges, so none need outlive a restart
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
  models:
