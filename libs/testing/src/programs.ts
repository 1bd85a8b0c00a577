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

/** The MCP conformance suite needs a newer Node than Remit does. */
export const NEWER_NODE: Program = {
  title: 'Node 22 or later',
  command: 'node',
  folders: [],
  debian: [],
  conda: 'nodejs=24',
  accepts: (major) => major >= 22,
};
