FROM python:3.13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
RUN python -m venv /opt/matein
COPY requirements.txt /source/
RUN /opt/matein/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/matein/bin/pip install --no-cache-dir --no-deps /source
RUN MATEIN_CACHE=/opt/matein/cache /opt/matein/bin/matein endings

FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends stockfish && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home matein && install -d -o matein -g matein -m 700 /data
COPY --from=build /opt/matein /opt/matein
ENV PATH=/opt/matein/bin:$PATH MATEIN_DATA=/data MATEIN_CACHE=/opt/matein/cache
USER matein
EXPOSE 8000
ENTRYPOINT ["matein"]
CMD ["--help"]
