FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends stockfish tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 hindsight \
    && install -d -o hindsight /data
COPY --from=build /source/target/release/hindsight /usr/local/bin/
USER hindsight
ENV HINDSIGHT_DATA=/data
VOLUME /data
EXPOSE 5000
ENTRYPOINT ["hindsight"]
# To a container every browser is on another device, so it comes in with the token.
CMD ["serve", "--no-open", "--port", "5000", "--listen"]
