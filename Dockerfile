ARG BUILDER=rust:1.100

FROM ${BUILDER} AS build
WORKDIR /build
# Naming the target, the builder's own, keeps static linking away from the procedural macros.
ENV RUSTFLAGS="-C target-feature=+crt-static" CARGO_BUILD_TARGET=host-tuple

# The dependencies get a layer of their own, which a change to the source leaves cached.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src benches tests \
    && touch src/lib.rs src/main.rs benches/http.rs benches/load.rs tests/service.rs \
    && cargo build --release --locked --lib

COPY build.rs ./
COPY playground playground
COPY src src
RUN touch src/lib.rs src/main.rs \
    && cargo build --release --locked \
    && cp target/*/release/gridstep /gridstep

FROM scratch
COPY --from=build /gridstep /gridstep
USER 65532:65532
ENV GRIDSTEP_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s CMD ["/gridstep", "healthcheck"]
ENTRYPOINT ["/gridstep"]
