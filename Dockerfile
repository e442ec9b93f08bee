FROM debian:trixie-slim AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv ca-certificates postgresql-client-17
COPY . /source
RUN python3 -m venv /opt/zwielicht \
    && /opt/zwielicht/bin/pip install --no-cache-dir -c /source/constraints.txt /source \
    && /opt/zwielicht/bin/pip uninstall --yes pip

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 ca-certificates libpq5 liblz4-1 \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --no-create-home --home-dir /data zwielicht \
    && install --directory --owner zwielicht --group zwielicht --mode 700 /data
# Backups need only these three. Their package would bring all of Perl along.
COPY --from=build /usr/lib/postgresql/17/bin/pg_dump /usr/lib/postgresql/17/bin/pg_restore \
    /usr/lib/postgresql/17/bin/psql /usr/local/bin/
COPY --from=build /opt/zwielicht /opt/zwielicht

# ZWIELICHT_LAN_URL is empty because no phone can reach the container's own address.
# Sign-up is closed because a container cannot tell its host from a stranger.
ENV PATH=/opt/zwielicht/bin:$PATH \
    ZWIELICHT_DATA_DIR=/data \
    ZWIELICHT_LAN_URL="" \
    ZWIELICHT_SIGNUP=closed
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["zwielicht"]
CMD ["serve", "--host", "0.0.0.0"]
