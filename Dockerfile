FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir "/src[postgresql]" \
    && useradd --uid 10001 --create-home lootledger \
    && install --directory --owner lootledger --mode 700 /data

# The database, its write-ahead log, its lock and its backups all live here.
ENV LOOTLEDGER_DATABASE=/data/lootledger.db
WORKDIR /data
VOLUME /data
USER lootledger

# In this form the bot is process 1, so `docker stop` reaches it and it drains.
ENTRYPOINT ["lootledger"]
