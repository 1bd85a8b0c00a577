import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Authenticator } from './authenticator.js';
import { Credentials } from './credentials.js';
import { Grants } from './grants.js';
import { GroupDirectory } from './group-directory.js';
import { AuthenticationGuard } from './http/authentication.guard.js';
import { SessionCookie } from './http/session-cookie.js';
import { People } from './people.js';
import { SignInLinks } from './sign-in/sign-in-links.js';
import { SignInController } from './sign-in/sign-in.controller.js';

const services = [Authenticator, Credentials, Grants, GroupDirectory, People, SessionCookie, SignInLinks];

@Global()
@Module({
  controllers: [SignInController],
  providers: [...services, { provide: APP_GUARD, useClass: AuthenticationGuard }],
  exports: services,
})
export class IdentityModule {}
