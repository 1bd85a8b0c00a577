import { Injectable, UnauthorizedException, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { Config, RateLimits, type RateLimit } from '@remit/platform';
import type { Request, RequestHandler, Response } from 'express';
import passport from 'passport';
import { Strategy as CustomStrategy } from 'passport-custom';
import { Strategy as BearerStrategy } from 'passport-http-bearer';
import { Authenticator } from '../authenticator.js';
import { hashOf } from '../credentials.js';
import { AUDIENCE, markAuthenticated, type Audience, type Authenticated } from './authenticated.js';
import { SessionCookie } from './session-cookie.js';

type Done = (error: unknown, proof?: Authenticated | false) => void;

/** Stands before every route, so one that says nothing about its audience is closed. */
@Injectable()
export class AuthenticationGuard implements CanActivate {
  private readonly passport = new passport.Passport();
  private readonly calls: RateLimit;
  private readonly signIns: RateLimit;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly cookie: SessionCookie,
    private readonly reflector: Reflector,
    limits: RateLimits,
    { settings }: Config,
  ) {
    this.calls = limits.create('calls of this grant', settings.REMIT_CALLS_PER_MINUTE);
    this.signIns = limits.create('sign-in requests from your address', settings.REMIT_SIGN_INS_PER_MINUTE);
    this.passport.use(
      'token',
      new BearerStrategy((token: string, done: Done) => this.verify(hashOf('token', token), done)),
    );
    this.passport.use(
      'session',
      new CustomStrategy((request, done: Done) => {
        const secret = this.cookie.read(request);
        if (secret === undefined) done(null, false);
        else this.verify(hashOf('session', secret), done);
      }),
    );
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    const audience = this.reflector.getAllAndOverride<Audience | undefined>(AUDIENCE, targets) ?? 'token';
    if (audience === 'anyone') return true;

    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    if (audience === 'strangers') return this.signIns.take(request.ip ?? '').then(() => true);

    const strategy = this.strategyFor(request, audience);
    const proof = strategy && (await this.authenticate(strategy, request, http.getResponse<Response>()));
    if (!proof) throw new UnauthorizedException();
    markAuthenticated(request, proof, (hash) => this.authenticator.byCredential(hash));
    if (proof.grant) await this.calls.take(proof.grant.id);
    return true;
  }

  /** A token counts only in the Authorization header, since one in a URL ends up in logs. */
  private strategyFor(request: Request, audience: Audience): 'token' | 'session' | undefined {
    if (audience === 'page') return 'session';
    if (audience === 'console') return this.cookie.isOwn(request) ? 'session' : undefined;
    const { authorization } = request.headers;
    if (authorization !== undefined) return /^Bearer \S/i.test(authorization) ? 'token' : undefined;
    return audience === 'api' && this.cookie.isOwn(request) ? 'session' : undefined;
  }

  private authenticate(strategy: string, request: Request, response: Response): Promise<Authenticated | undefined> {
    return new Promise((resolve, reject) => {
      const done = (error: Error | null, proof?: Authenticated | false): void =>
        error ? reject(error) : resolve(proof === false ? undefined : proof);
      const middleware = this.passport.authenticate(strategy, { session: false }, done) as RequestHandler;
      void middleware(request, response, reject);
    });
  }

  private verify(credentialHash: string, done: Done): void {
    this.authenticator.byCredential(credentialHash).then((caller) => done(null, caller ?? false), done);
  }
}
