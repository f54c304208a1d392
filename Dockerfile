FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN pip install --no-cache-dir -c constraints.txt . \
    && useradd --system draftnight \
    && install -d -o draftnight /data

USER draftnight
WORKDIR /data
VOLUME /data
ENV DRAFTNIGHT_DATA_DIR=/data
ENTRYPOINT ["draftnight"]
CMD ["run"]
