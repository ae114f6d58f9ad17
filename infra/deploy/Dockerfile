# From the repository's root: docker build -f infra/deploy/Dockerfile -t dealwright .
FROM python:3.11-slim AS build
ENV PATH=/opt/venv/bin:$PATH DEALWRIGHT_CACHE=/opt/cache/dealwright PIP_NO_CACHE_DIR=1
RUN python -m venv /opt/venv
WORKDIR /source
COPY . .
# Installing builds the dashboard, and fetches Node for that.
RUN pip install --constraint constraints.txt .
RUN python -c "import asyncio; from dealwright.runtime import embeddings, settings; \
asyncio.run(embeddings.embed_by(settings.Settings().embedding_model, []))" \
    && chmod -R a+rX /opt/cache/dealwright

FROM python:3.11-slim
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/cache/dealwright /opt/cache/dealwright
ENV PATH=/opt/venv/bin:$PATH DEALWRIGHT_CACHE=/opt/cache/dealwright HOME=/tmp \
    DEALWRIGHT_HOST=0.0.0.0
RUN useradd --uid 10001 --no-create-home --home-dir /tmp dealwright
USER 10001:10001
EXPOSE 8400
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8400/readyz')"]
ENTRYPOINT ["dealwright"]
CMD ["--help"]
