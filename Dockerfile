# The relay, with a Chromium for managed browsers. compose.yaml runs it behind TLS.

# The jar is the same for every processor, so it is built on the builder's own.
FROM --platform=$BUILDPLATFORM node:20-bookworm-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends maven openjdk-17-jdk-headless \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 --mount=type=cache,target=/root/.npm scripts/build

FROM debian:bookworm-slim AS runtime
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates chromium curl openjdk-17-jre-headless tini xvfb \
        fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin baton \
    && install -d -o baton -g baton -m 700 /var/lib/baton
COPY --chmod=755 deploy/docker-launcher /usr/local/bin/baton
COPY --from=build /src/relay/target/baton.jar /opt/baton/baton.jar

ENV BATON_DATA=/var/lib/baton HOME=/home/baton LC_ALL=C.UTF-8
USER 10001:10001
WORKDIR /home/baton
VOLUME /var/lib/baton
HEALTHCHECK --start-period=30s --timeout=5s \
    CMD ["sh", "-c", "curl -fsS --noproxy '*' http://127.0.0.1:${BATON_PORT:-7331}/healthz"]
# tini reaps Chromium's orphans. It signals only the relay, which stops each Chromium before its Xvfb.
ENTRYPOINT ["tini", "--"]
CMD ["baton", "serve", "--no-setup-link"]
