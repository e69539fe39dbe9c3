# docs/deploying.md says how to use this. The two secrets have no default; put them in .env.

x-playlister: &playlister
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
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

# Asks /healthz at an address about one part. The web server knows itself by no other host name.
x-health: &health |
  import json, sys, urllib.request as r
  request = r.Request(f"http://{sys.argv[1]}/healthz", headers={"Host": "127.0.0.1"})
  sys.exit(not json.load(r.urlopen(request))[sys.argv[2]])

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
      test: [CMD, python, -c, *health, "127.0.0.1:8000", database]
      interval: 10s
      start_period: 10m  # an upgrade backs the database up before it migrates
    volumes:
      - data:/data

  worker:
    <<: *playlister
    command: [worker]
    depends_on: *after-migrations
    healthcheck:
      test: [CMD, python, -c, *health, "web:8000", worker]
      start_period: 30s
    volumes:
      - models:/data

  scheduler:
    <<: *playlister
    command: [scheduler]
    depends_on: *after-migrations
    healthcheck:
      test: [CMD, python, -c, *health, "web:8000", scheduler]
      start_period: 30s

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
  data:  # backups
  models:
