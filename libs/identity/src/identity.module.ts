import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Authenticator } from './authenticator.js';
import { Credentials } from './credentials.js';
import { Grants } from './grants.js';
import { GroupDirectory } from './group-directory.js';
import { AuthenticationGuard } from './http/authentication.guard.js';
import { SessionCookie } from './http/session-cookie.js';
import { OAuthServer } from './oauth/oauth-server.js';
import { OAuthStore } from './oauth/oauth-store.js';
import { OAuthController } from './oauth/oauth.controller.js';
import { Passkeys } from './passkey/passkeys.js';
import { People } from './people.js';
import { SignInLinks } from './sign-in-links.js';
import { Tickets } from './tickets.js';

const services = [
  Authenticator,
  Credentials,
  Grants,
  GroupDirectory,
  OAuthServer,
  Passkeys,
  People,
  SessionCookie,
  SignInLinks,
  Tickets,
];

@Global()
@Module({
  controllers: [OAuthController],
  providers: [...services, OAuthStore, { provide: APP_GUARD, useClass: AuthenticationGuard }],
  exports: services,
})
export class IdentityModule {}
