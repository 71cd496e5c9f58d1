# Three replicas that hold only caches, and one daemon that keeps the history.
# Set FRAMEPROOF_TOKEN first. There is no TLS, so ports are published on loopback only.
name: frameproof

x-frameproof: &frameproof
  image: ${FRAMEPROOF_IMAGE:-frameproof}
  environment: &environment
    FRAMEPROOF_TOKEN: ${FRAMEPROOF_TOKEN:?openssl rand -hex 24 makes one}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than --drain-seconds.
  stop_grace_period: 40s

services:
  replicas:
    <<: *frameproof
    restart: unless-stopped
    deploy:
      replicas: 3

  history:
    <<: *frameproof
    restart: unless-stopped
    command:
      - frameproofd
      - --listen=0.0.0.0:7455
      - --http=0.0.0.0:7456
      - --public-url=${FRAMEPROOF_URL:-http://localhost:7456}
      - --host=history
      - --data-dir=/var/lib/frameproof
    environment:
      <<: *environment
      # Read only if the command has --forge-url.
      FRAMEPROOF_FORGE_TOKEN: ${FRAMEPROOF_FORGE_TOKEN:-}
    ports: ["127.0.0.1:7455:7455", "127.0.0.1:7456:7456"]
    volumes: ["history:/var/lib/frameproof"]

  # FRAMEPROOF_SUITES=$PWD docker compose run --rm check frames
  check:
    <<: *frameproof
    profiles: [check]
    entrypoint:
      - frameproof
      - check
      - --plaintext
      - --server=dns:///replicas:7455
      - --publish
      - --history=history:7455
    healthcheck:
      disable: true
    working_dir: /suites
    volumes: ["${FRAMEPROOF_SUITES:-../goldens}:/suites:ro"]
    depends_on:
      replicas: { condition: service_healthy }
      history: { condition: service_healthy }

volumes:
  history:
