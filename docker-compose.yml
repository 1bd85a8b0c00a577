# Remit as replicas, with all that they need. It takes its secrets and any other setting from .env: see docs/deploying.md.
name: remit

x-settings: &settings
  DATABASE_URL: postgres://remit:${POSTGRES_PASSWORD:?Put it in .env}@postgres:5432/remit
  REDIS_URL: redis://:${REDIS_PASSWORD:?Put it in .env}@redis:6379
  REMIT_MASTER_KEY: ${REMIT_MASTER_KEY:?Put it in .env}
  REMIT_PUBLIC_URL: ${REMIT_PUBLIC_URL:-http://localhost:4700}
  REMIT_PROXIES: ${REMIT_PROXIES:-1}
  REMIT_RUNNER_URL: http://runner:4700

x-remit: &remit
  build: .
  env_file: .env
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

# bubblewrap makes user namespaces and mounts /proc in them, which Docker's default profiles forbid.
x-sandboxes: &sandboxes
  security_opt: [no-new-privileges, seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

x-answers: &answers
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:4700/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s
    start_period: 60s

services:
  proxy:
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    restart: unless-stopped
    ports: ['127.0.0.1:4700:4700']
    configs: [{ source: routes, target: /etc/caddy/Caddyfile }]

  api:
    <<: [*remit, *answers]
    deploy: { replicas: 2 }
    security_opt: [no-new-privileges]
    environment:
      <<: *settings
      REMIT_ROLES: api

  worker:
    <<: [*remit, *sandboxes]
    environment:
      <<: *settings
      REMIT_ROLES: worker

  runner:
    <<: [*remit, *answers, *sandboxes]
    volumes: ['apps:/data']
    environment:
      <<: *settings
      REMIT_ROLES: runner
      REMIT_S3_URL: ${REMIT_S3_URL:-http://storage:8333/remit}
      REMIT_S3_ACCESS_KEY: ${REMIT_S3_ACCESS_KEY:?Put it in .env}
      REMIT_S3_SECRET_KEY: ${REMIT_S3_SECRET_KEY:?Put it in .env}

  postgres:
    image: postgres:18
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    shm_size: 256mb
    volumes: ['postgres:/var/lib/postgresql']
    environment:
      POSTGRES_USER: remit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
    healthcheck:
      # Over TCP, since the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=remit]
      interval: 2s
      retries: 30

  # It keeps nothing on disk: a lost queue is rebuilt from PostgreSQL.
  redis:
    image: redis:8
    command: [redis-server, --bind, 0.0.0.0, --save, '', --requirepass, '${REDIS_PASSWORD:?Put it in .env}']
    restart: unless-stopped

  # Only its S3 gateway asks for a key, so its other parts listen on the container's loopback.
  storage:
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -s3
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -master.peers=none
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
    restart: unless-stopped
    volumes: ['storage:/data']
    environment:
      AWS_ACCESS_KEY_ID: ${REMIT_S3_ACCESS_KEY:?Put it in .env}
      AWS_SECRET_ACCESS_KEY: ${REMIT_S3_SECRET_KEY:?Put it in .env}

configs:
  routes:
    content: |
      {
        admin off
        persist_config off
        default_bind 0.0.0.0
        servers {
          trusted_proxies static private_ranges
        }
      }
      :4700 {
        @sites header_regexp Host ^[a-z0-9-]+--[a-z0-9-]+\.
        reverse_proxy @sites runner:4700
        reverse_proxy /git/* runner:4700
        respond /relay* 404
        reverse_proxy {
          dynamic a api 4700 {
            refresh 5s
          }
          lb_try_duration 5s
        }
      }

volumes:
  apps:
  postgres:
  storage:
