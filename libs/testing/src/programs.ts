import type { Program } from '@remit/platform';

export const CHROMIUM: Program = {
  title: 'Chromium',
  command: 'chromium',
  folders: ['usr/lib/chromium'],
  debian: ['chromium', 'fonts-liberation'],
};

export const REDIS: Program = {
  title: 'Redis',
  command: 'redis-server',
  folders: ['usr/bin'],
  debian: ['redis-server'],
  startsService: true,
  conda: 'redis-server',
};

export const SEAWEEDFS: Program = {
  title: 'SeaweedFS',
  command: 'weed',
  folders: [],
  debian: [],
  conda: 'seaweedfs',
  versionArgument: 'version',
};

export const COMPOSE: Program = {
  title: 'Docker Compose',
  command: 'docker-compose',
  folders: [],
  debian: [],
  conda: 'docker-compose',
};

export const CADDY: Program = { title: 'Caddy', command: 'caddy', folders: [], debian: [], conda: 'caddy' };
