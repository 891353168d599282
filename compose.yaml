# A whole site behind TLS. Its settings go in .env: see docs/running.md.
name: bgrec

x-bgrec: &bgrec
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    SITE_URL: ${SITE_URL:?Set SITE_URL in .env, such as https://games.example.org}
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    DATABASE_URL: postgres://bgrec:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/bgrec
    REDIS_URL: redis://redis:6379/0
    STORAGE_URL: ${STORAGE_URL:-/storage}
  volumes: [storage:/storage]
  depends_on:
    web: {condition: service_healthy}  # It migrates.

services:
  web:
    <<: *bgrec
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 15m

  imports:
    <<: *bgrec
    command: celery -A bgrec worker --queues imports,upkeep --concurrency 2

  training:
    <<: *bgrec
    command: celery -A bgrec worker --queues training --concurrency 1
    cpu_shares: 2 # pages come first

  beat:
    <<: *bgrec
    command: celery -A bgrec beat

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE_URL: ${SITE_URL}
      UPSTREAM: web:8000
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bgrec
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, bgrec]
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]  # It holds nothing that cannot be rebuilt.

volumes:
  certificates:
  database:
  storage:
