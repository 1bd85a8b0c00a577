import { Module } from '@nestjs/common';
import { ClaimGrantTool } from './grant/claim-grant.tool.js';
import { ConsentController } from './grant/consent.controller.js';
import { Consents } from './grant/consents.js';
import { Expiry } from './grant/expiry.js';
import { IssueGrantTool } from './grant/issue-grant.tool.js';
import { Offers } from './grant/offers.js';
import { RevokeGrantTool } from './grant/revoke-grant.tool.js';
import { RotateGrantTool } from './grant/rotate-grant.tool.js';
import { SearchGrantsTool } from './grant/search-grants.tool.js';
import { AddGroupMembersTool } from './group/add-group-members.tool.js';
import { CreateGroupTool } from './group/create-group.tool.js';
import { Groups } from './group/groups.js';
import { RemoveGroupMembersTool } from './group/remove-group-members.tool.js';
import { SearchGroupsTool } from './group/search-groups.tool.js';
import { SetGroupTool } from './group/set-group.tool.js';
import { AcceptInvitationTool } from './invitation/accept-invitation.tool.js';
import { Invitations } from './invitation/invitations.js';
import { InviteMembersTool } from './invitation/invite-members.tool.js';
import { RevokeInvitationTool } from './invitation/revoke-invitation.tool.js';
import { SearchInvitationsTool } from './invitation/search-invitations.tool.js';
import { ArchiveMemberTool } from './member/archive-member.tool.js';
import { CreateServiceAccountTool } from './member/create-service-account.tool.js';
import { Members } from './member/members.js';
import { SearchMembersTool } from './member/search-members.tool.js';
import { ServiceAccounts } from './member/service-accounts.js';
import { SetMemberRoleTool } from './member/set-member-role.tool.js';
import { SetServiceAccountTool } from './member/set-service-account.tool.js';
import { AddPasskeyTool } from './passkey/add-passkey.tool.js';
import { ChallengePasskeyTool } from './passkey/challenge-passkey.tool.js';
import { RemovePasskeyTool } from './passkey/remove-passkey.tool.js';
import { Directories } from './scim/directories.js';
import { Provisioning } from './scim/provisioning.js';
import { ScimController } from './scim/scim.controller.js';
import { SetScimTool } from './scim/set-scim.tool.js';
import { SignInController } from './sign-in/sign-in.controller.js';
import { SignIns } from './sign-in/sign-ins.js';
import { Providers } from './sso/providers.js';
import { RelyingParty } from './sso/relying-party.js';
import { SetSsoTool } from './sso/set-sso.tool.js';
import { ShowSsoTool } from './sso/show-sso.tool.js';
import { SignOns } from './sso/sign-ons.js';
import { SsoController } from './sso/sso.controller.js';
import { AcceptTermsTool } from './user/accept-terms.tool.js';
import { LogoutTool } from './user/logout.tool.js';
import { PingTool } from './user/ping.tool.js';
import { ShowUserTool } from './user/show-user.tool.js';
import { Terms } from './user/terms.js';
import { WhoamiTool } from './user/whoami.tool.js';
import { ArchiveWorkspaceTool } from './workspace/archive-workspace.tool.js';
import { CreateWorkspaceTool } from './workspace/create-workspace.tool.js';
import { SearchWorkspacesTool } from './workspace/search-workspaces.tool.js';
import { SetPolicyTool } from './workspace/set-policy.tool.js';
import { SetWorkspaceTool } from './workspace/set-workspace.tool.js';
import { ShowWorkspaceTool } from './workspace/show-workspace.tool.js';
import { UseWorkspaceTool } from './workspace/use-workspace.tool.js';
import { WorkspaceParts } from './workspace/workspace-parts.js';
import { Workspaces } from './workspace/workspaces.js';

const shared = [Expiry, Groups, Members, WorkspaceParts, Workspaces];

@Module({
  controllers: [ConsentController, ScimController, SignInController, SsoController],
  providers: [
    ...shared,
    ...[
      Consents,
      Offers,
      Invitations,
      ServiceAccounts,
      Directories,
      Provisioning,
      SignIns,
      Providers,
      RelyingParty,
      SignOns,
      Terms,
    ],
    ...[ClaimGrantTool, IssueGrantTool, RevokeGrantTool, RotateGrantTool, SearchGrantsTool],
    ...[AddGroupMembersTool, CreateGroupTool, RemoveGroupMembersTool, SearchGroupsTool, SetGroupTool],
    ...[AcceptInvitationTool, InviteMembersTool, RevokeInvitationTool, SearchInvitationsTool],
    ...[ArchiveMemberTool, CreateServiceAccountTool, SearchMembersTool, SetMemberRoleTool, SetServiceAccountTool],
    ...[AddPasskeyTool, ChallengePasskeyTool, RemovePasskeyTool],
    ...[SetScimTool],
    ...[SetSsoTool, ShowSsoTool],
    ...[AcceptTermsTool, LogoutTool, PingTool, ShowUserTool, WhoamiTool],
    ...[
      ArchiveWorkspaceTool,
      CreateWorkspaceTool,
      SearchWorkspacesTool,
      SetPolicyTool,
      SetWorkspaceTool,
      ShowWorkspaceTool,
      UseWorkspaceTool,
    ],
  ],
  exports: shared,
})
export class WorkspacesModule {}
