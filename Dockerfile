FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cp "$(dist/compile)" /questline && mkdir /data

FROM scratch
COPY --from=build /questline /bin/questline
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
# A container's own loopback cannot be published. Nothing reaches it until a port is.
ENV QUESTLINE_LISTEN=0.0.0.0:4000 QUESTLINE_DATA_DIR=/data
VOLUME /data
EXPOSE 4000 4022 4080
ENTRYPOINT ["/bin/questline"]
