FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

# Fonts, scenarios, SQLite and TLS roots are all in the binary.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin gunbai \
    && install -d -o gunbai -g gunbai -m 700 /data
COPY --from=build /src/target/release/gunbai /usr/local/bin/gunbai
USER 10001:10001
# The default database is gunbai.db in the working folder.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["gunbai"]
CMD ["run"]
