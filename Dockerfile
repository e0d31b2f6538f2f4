FROM debian:12-slim AS build
WORKDIR /src
# It fetches GCC and CMake.
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
COPY --from=mambaorg/micromamba:2 /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# The tools come first, so that their layer outlasts a change to the code.
COPY tools/shell/packages.sh tools/shell/toolchain.sh tools/shell/
RUN bash -ec 'source tools/shell/packages.sh && install_packages "${build_packages[@]}" "${deb_packages[@]}" \
              && source tools/shell/toolchain.sh && find_toolchain'
COPY . .
# With CI=true, warnings are errors.
ARG CI
RUN tools/package

FROM debian:12-slim
# The user's number is fixed, so that a volume stays its own from one image to the next.
RUN --mount=from=build,source=/src/build,target=/build \
    useradd --uid 7460 --home-dir /var/lib/roomtone --shell /usr/sbin/nologin roomtone \
    && apt-get update \
    && apt-get install --yes --no-install-recommends /build/roomtone_*.deb tini \
    && rm -rf /var/lib/apt/lists/*
USER 7460
WORKDIR /var/lib/roomtone
VOLUME /var/lib/roomtone
EXPOSE 7460/udp 7460/tcp 7461/tcp

# Where the daemon has another port, set this to match.
ENV HEALTH_PORT=7460
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s CMD roomtone ctl --port "$HEALTH_PORT" health
ENTRYPOINT ["tini", "--", "roomtone"]
CMD ["demo"]
