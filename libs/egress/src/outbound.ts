import type { RequestListener } from 'node:http';
import { Refusal } from '@remit/kernel';
import { refuse } from './way-out.js';

/** Answers the requests that an app makes to other servers. */
export const refuseOutbound: RequestListener = (_, response) =>
  refuse(response, new Refusal('host_refused', 'Apps cannot send requests to other servers.'));
