# One image for every role. See docs/deploying.md.

FROM mambaorg/micromamba:2 AS programs
USER root
# PostgreSQL is here for `remit backup` and `remit restore`, which need the major version that the server has.
RUN micromamba create -qy -p /opt/programs --override-channels -c conda-forge litestream postgresql=18

FROM node:26-trixie-slim AS build
WORKDIR /source
COPY . .
RUN mkdir /remit \
  && npm pack --loglevel=error \
  && tar -xzf remit-*.tgz -C /remit --strip-components=1 \
  && cp package-lock.json /remit \
  && npm ci --prefix=/remit --omit=dev --ignore-scripts \
  && chmod +x /remit/dist/apps/server/src/main.js

FROM node:26-trixie-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data \
  && ln -s /remit/dist/apps/server/src/main.js /usr/local/bin/remit
COPY --from=programs /opt/programs /opt/programs
COPY --from=build /remit /remit
ENV PATH=$PATH:/opt/programs/bin NODE_ENV=production REMIT_DATA_DIR=/data REMIT_HOST=0.0.0.0
USER node
WORKDIR /data
# The toolchain for apps, which a server would otherwise download when the first one is made.
RUN node /remit/dist/libs/sandbox/src/set-up.js && npm cache clean --force
EXPOSE 4700
ENTRYPOINT ["remit"]
CMD ["start"]
