# Build from the top of the repository: docker build -f deploy/Dockerfile .
FROM debian:trixie-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends binutils python3-pip
COPY . /source
RUN python3 -m venv --without-pip /opt/nertz \
    && pip --python /opt/nertz/bin/python install --no-cache-dir --only-binary :all: \
        --constraint /source/requirements.lock /source
# Leave out what never runs. Bytecode stays, or each start would compile it again.
# Only llvmlite is stripped, since stripping can break the libraries that other wheels bundle.
RUN cd /opt/nertz/lib/python3*/site-packages \
    && strip --strip-unneeded llvmlite/binding/libllvmlite.so \
    && find . -type d -name tests -prune -exec rm -r {} + \
    && find . -type f \( -name '*.pyi' -o -name '*.js.map' -o -name '*.css.map' \) -delete \
    && find django allauth -name '*.po' -delete \
    && for folder in $(find django allauth -type d -name LC_MESSAGES); do \
        language=$(basename "$(dirname "$folder")"); \
        [ -d "league/locale/$language" ] || [ "${language%_*}" = en ] || rm -r "$folder"; \
    done \
    && /opt/nertz/bin/python -B -c 'import numba; numba.njit(lambda: 1)()'

FROM base
RUN useradd --uid 10001 --home-dir /data nertz && install -d -o nertz -g nertz -m 700 /data
COPY --from=build /opt/nertz /opt/nertz
ENV PATH=/opt/nertz/bin:$PATH NERTZ_DATA=/data NUMBA_CACHE_DIR=/data/compiled PORT=8000
USER nertz
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["nertz", "start"]
