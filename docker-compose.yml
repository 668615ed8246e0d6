services:
  tableref:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    image: tableref
    ports:
      # Put a proxy with TLS in front before you publish this beyond the host.
      - "${PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      TABLEREF_REDIS_URL: ${TABLEREF_REDIS_URL:-redis://redis:6379/0}
      TABLEREF_RATE_LIMIT: ${TABLEREF_RATE_LIMIT:-}
      TABLEREF_API_KEYS: ${TABLEREF_API_KEYS:-}
      TABLEREF_REQUIRE_API_KEY: ${TABLEREF_REQUIRE_API_KEY:-}
      TABLEREF_TRUSTED_PROXIES: ${TABLEREF_TRUSTED_PROXIES:-}
      TABLEREF_CORS_ORIGINS: ${TABLEREF_CORS_ORIGINS:-}
      TABLEREF_ODDS_WORK: ${TABLEREF_ODDS_WORK:-}
      TABLEREF_HEAVY_QUEUE: ${TABLEREF_HEAVY_QUEUE:-}
      TABLEREF_MAX_CONNECTIONS: ${TABLEREF_MAX_CONNECTIONS:-}
      TABLEREF_STALL_SECONDS: ${TABLEREF_STALL_SECONDS:-}
      TABLEREF_LOG_LEVEL: ${TABLEREF_LOG_LEVEL:-}
      TABLEREF_SHUTDOWN_SECONDS: ${TABLEREF_SHUTDOWN_SECONDS:-}
      TABLEREF_REDIS_CLUSTER: ${TABLEREF_REDIS_CLUSTER:-}
      TABLEREF_REDIS_SENTINELS: ${TABLEREF_REDIS_SENTINELS:-}
      TABLEREF_REDIS_SENTINEL_NAME: ${TABLEREF_REDIS_SENTINEL_NAME:-}
      TABLEREF_DATA_DIR: ${TABLEREF_DATA_DIR:-/data}
      TABLEREF_STORE_TIMEOUT: ${TABLEREF_STORE_TIMEOUT:-}
      TABLEREF_MAX_STORE_SIZE: ${TABLEREF_MAX_STORE_SIZE:-}
      TABLEREF_MAX_CLIENT_SIZE: ${TABLEREF_MAX_CLIENT_SIZE:-}
      TABLEREF_ENCOUNTER_IDLE_DAYS: ${TABLEREF_ENCOUNTER_IDLE_DAYS:-}
      TABLEREF_ENCOUNTER_UNPLAYED_DAYS: ${TABLEREF_ENCOUNTER_UNPLAYED_DAYS:-}
      TABLEREF_MAX_LOG_ENTRIES: ${TABLEREF_MAX_LOG_ENTRIES:-}
      TABLEREF_MAX_SUBSCRIBERS: ${TABLEREF_MAX_SUBSCRIBERS:-}
      TABLEREF_MAX_ENCOUNTER_SUBSCRIBERS: ${TABLEREF_MAX_ENCOUNTER_SUBSCRIBERS:-}
    depends_on:
      redis:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory
      - ${REDIS_MAXMEMORY:-512mb}
      - --maxmemory-policy
      - noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      timeout: 2s
      retries: 30
    restart: unless-stopped

volumes:
  redis-data: {}
