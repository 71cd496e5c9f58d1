# The build context is the folder that holds the .deb:
#   ./run package && docker build -t frameproof -f docker/Dockerfile out
ARG BASE=debian:12-slim
FROM ${BASE}

# Give it if the folder has several versions.
ARG VERSION=*
# Mounted, so that the package's file takes no layer.
RUN --mount=type=bind,target=/context \
    apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates /context/frameproof_${VERSION}_*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && install -d -o 65532 -g 65532 -m 700 /var/lib/frameproof

# A number, so that Kubernetes can tell that it isn't root.
USER 65532:65532
EXPOSE 7455 7456

# With TLS or another port, change these flags of `frameproof health` to match.
ENV FRAMEPROOF_HEALTH_FLAGS="--server 127.0.0.1:7455"
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD frameproof health $FRAMEPROOF_HEALTH_FLAGS || exit 1

# Other machines can reach this address, so the daemon refuses to start without a token.
CMD ["frameproofd", "--listen", "0.0.0.0:7455"]
