FROM python:3.12-slim-bookworm

RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      tesseract-ocr tesseract-ocr-osd libreoffice-writer fonts-liberation fonts-dejavu-core \
 && rm -rf /var/lib/apt/lists/*

RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --create-home --uid 10001 firstread && install -d -o firstread -m 700 /data
USER firstread
WORKDIR /home/firstread
ENV FIRSTREAD_DATA_DIR=/data FIRSTREAD_HOST=0.0.0.0 FIRSTREAD_PORT=3000
VOLUME /data
EXPOSE 3000

HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['FIRSTREAD_PORT'])); server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["firstread"]
CMD ["serve"]
