# Zwielicht on PostgreSQL and Redis, for a reverse proxy on the same machine. See hosting.md.
name: zwielicht

services:
  zwielicht:
    build: ..
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    init: true
    restart: unless-stopped
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    environment:
      ZWIELICHT_PUBLIC_URL: ${ZWIELICHT_PUBLIC_URL:-}
      ZWIELICHT_SIGNUP: ${ZWIELICHT_SIGNUP:-closed}
      # The proxy's requests arrive from Docker's own network, and the port is open to no one else.
      ZWIELICHT_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      DATABASE_URL: postgres://zwielicht:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/zwielicht
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes:
      - postgres:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: zwielicht
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, zwielicht]
      interval: 5s
      start_period: 60s

  # It only carries notices of new events, so it stores nothing.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
