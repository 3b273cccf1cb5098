FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cp "$(dist/compile)" /questline && mkdir /data

FROM scratch
COPY --from=build /questline /bin/questline
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
# A container's loopback cannot be published, so it listens everywhere. No one gets in until a port is published.
ENV QUESTLINE_LISTEN=0.0.0.0:4000 QUESTLINE_DATA_DIR=/data QUESTLINE_IN_CONTAINER=1
VOLUME /data
EXPOSE 4000 4022 4080
ENTRYPOINT ["/bin/questline"]
