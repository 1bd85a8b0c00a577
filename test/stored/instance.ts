import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { PRODUCT } from '@remit/testing';

export const INSTANCES = 'test/stored/instances';
export const CLERK = 'clerk@example.com';

export const remit = (server, ...args) =>
  promisify(execFile)(process.execPath, [PRODUCT, ...args], { env: server.env });

/** Links name the port, which differs from one run to the next. */
export const portless = (server, value) =>
  JSON.parse(JSON.stringify(value).replaceAll(`localhost:${server.env.PORT}`, 'localhost:PORT'));
