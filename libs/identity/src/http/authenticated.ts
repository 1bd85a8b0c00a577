import { SetMetadata, UnauthorizedException, type CustomDecorator } from '@nestjs/common';
import type { Request } from 'express';
import type { Caller } from '../caller.js';

/** The caller of a request. An open stream uses their credential to check again. */
export type Authenticated = Caller & { readonly credential: string };

/**
 * Who may use a route. `token`: bearer tokens. `console`: the console's cookie, from the console's own pages. `api`:
 * either. `page`: the cookie, however the browser got here. `anyone`: no credential. `strangers`: no credential, within
 * the rate limit on signing in.
 */
export type Audience = 'token' | 'console' | 'api' | 'page' | 'anyone' | 'strangers';

export const AUDIENCE = Symbol('audience');

/** Without this, a route takes bearer tokens only. */
export const OpenTo = (audience: Audience): CustomDecorator<symbol> => SetMetadata(AUDIENCE, audience);

const proofs = new WeakMap<Request, Authenticated>();

export function markAuthenticated(request: Request, proof: Authenticated): void {
  proofs.set(request, proof);
}

export const proofIn = (request: Request): Authenticated | undefined => proofs.get(request);

export function authenticated(request: Request): Authenticated {
  const proof = proofs.get(request);
  if (!proof) throw new UnauthorizedException();
  return proof;
}
