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
      TABLEREF_REDIS_URL: redis://redis:6379/0
      TABLEREF_RATE_LIMIT: ${TABLEREF_RATE_LIMIT:-}
      TABLEREF_API_KEYS: ${TABLEREF_API_KEYS:-}
      TABLEREF_REQUIRE_API_KEY: ${TABLEREF_REQUIRE_API_KEY:-}
      TABLEREF_TRUSTED_PROXIES: ${TABLEREF_TRUSTED_PROXIES:-}
      TABLEREF_CORS_ORIGINS: ${TABLEREF_CORS_ORIGINS:-}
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
      - 512mb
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
