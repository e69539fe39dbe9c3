FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 \
    MALLOC_ARENA_MAX=2 \
    PLAYLISTER_HOST=0.0.0.0 \
    PLAYLISTER_DATA_DIR=/data \
    HF_HOME=/data/models

COPY requirements.txt /src/
RUN pip install --no-cache-dir --no-deps --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --create-home --uid 1000 playlister \
    && install --directory --owner playlister --mode 700 /data

# By number, since an orchestrator that forbids root cannot check a name.
USER 1000
WORKDIR /home/playlister
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["playlister"]
CMD ["serve", "--no-browser"]
