import { SetMetadata, UnauthorizedException, type CustomDecorator } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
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

/** How long a request may take to arrive before its caller is looked up again. */
const FRESH_MS = 1000;

type LookUp = (credential: string) => Promise<Authenticated | undefined>;

const proofs = new WeakMap<Request, { proof: Authenticated; at: number; lookUp: LookUp }>();

export function markAuthenticated(request: Request, proof: Authenticated, lookUp: LookUp): void {
  proofs.set(request, { proof, at: Date.now(), lookUp });
}

export const proofIn = (request: Request): Authenticated | undefined => proofs.get(request)?.proof;

export function authenticated(request: Request): Authenticated {
  const proof = proofIn(request);
  if (!proof) throw new UnauthorizedException();
  return proof;
}

/** Brings the caller up to date, in place, once a body is in. Else holding a body back would outlast a revocation. */
export async function renewProof(request: Request): Promise<void> {
  const known = proofs.get(request);
  if (!known || Date.now() - known.at < FRESH_MS) return;
  const current = await known.lookUp(known.proof.credential);
  if (!current) throw new Refusal('forbidden', 'Your access ended while this request was on its way. Connect again.');
  Object.assign(known.proof, current);
}
