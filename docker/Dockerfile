# The daemon and the command line, as ./run build leaves them:
#   ./run build && cp bazel-bin/server/frameproofd bazel-bin/clients/cli/frameproof docker/
#   docker build -t frameproof docker
ARG BASE=debian:12-slim
FROM ${BASE}
RUN apt-get update && apt-get install -y --no-install-recommends libisal2 libatomic1 \
    && rm -rf /var/lib/apt/lists/*
COPY frameproofd frameproof /usr/local/bin/
USER nobody
ENTRYPOINT ["frameproofd"]
