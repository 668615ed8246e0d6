# Build from the repository's root: docker build -f deploy/Dockerfile -t tableref .
# The base needs Python 3.11 or later as python3, with its venv module.
ARG BASE_IMAGE=python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY deploy/requirements.txt deploy/build-requirements.txt ./
RUN python3 -m venv /opt/tableref \
    && /opt/tableref/bin/pip install --require-hashes --only-binary :all: -r requirements.txt \
    && python3 -m venv /opt/build \
    && /opt/build/bin/pip install --require-hashes --only-binary :all: -r build-requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY service service
RUN /opt/build/bin/pip wheel --no-build-isolation --no-deps . \
    && /opt/tableref/bin/pip install --no-index ./tableref-*.whl

FROM ${BASE_IMAGE}
RUN groupadd --gid 10001 tableref \
    && useradd --uid 10001 --gid 10001 --no-create-home --shell /usr/sbin/nologin tableref \
    && install -d -o tableref -g tableref /data
COPY --from=build /opt/tableref /opt/tableref
COPY deploy/healthcheck.py /opt/healthcheck.py
ENV PATH=/opt/tableref/bin:$PATH TABLEREF_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s --retries=3 \
    CMD ["python", "-I", "/opt/healthcheck.py"]
ENTRYPOINT ["tableref", "serve", "--host", "0.0.0.0"]
