# docker compose up --scale worker=4
# The API prints its key at start: docker compose logs api

x-matein: &matein
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    image: redis:7
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "",
              --maxmemory, "${MATEIN_REDIS_MEMORY:-4096}mb", --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 2m

  api:
    <<: *matein
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    environment:
      MATEIN_REDIS_URL: redis://redis:6379/0
      MATEIN_API_KEY: ${MATEIN_API_KEY:-}
    ports:
      - 127.0.0.1:${MATEIN_PORT:-8000}:8000
    volumes:
      - api:/data
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://localhost:8000/healthz')"]
      interval: 10s
      start_period: 20s

  worker:
    <<: *matein
    command: [worker, --processes, "1"]
    environment:
      MATEIN_REDIS_URL: redis://redis:6379/0
    healthcheck:
      test: [CMD, matein, worker, --check]
      interval: 30s
      start_period: 20s

volumes:
  redis:
  api:
