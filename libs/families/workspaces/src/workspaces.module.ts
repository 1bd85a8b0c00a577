import { Module } from '@nestjs/common';
import { IssueGrantTool } from './grant/issue-grant.tool.js';
import { RevokeGrantTool } from './grant/revoke-grant.tool.js';
import { SearchGrantsTool } from './grant/search-grants.tool.js';
import { AddGroupMembersTool } from './group/add-group-members.tool.js';
import { CreateGroupTool } from './group/create-group.tool.js';
import { Groups } from './group/groups.js';
import { RemoveGroupMembersTool } from './group/remove-group-members.tool.js';
import { SearchGroupsTool } from './group/search-groups.tool.js';
import { SetGroupTool } from './group/set-group.tool.js';
import { ArchiveMemberTool } from './member/archive-member.tool.js';
import { Members } from './member/members.js';
import { SearchMembersTool } from './member/search-members.tool.js';
import { SetMemberRoleTool } from './member/set-member-role.tool.js';
import { LogoutTool } from './user/logout.tool.js';
import { PingTool } from './user/ping.tool.js';
import { WhoamiTool } from './user/whoami.tool.js';
import { CreateWorkspaceTool } from './workspace/create-workspace.tool.js';
import { SearchWorkspacesTool } from './workspace/search-workspaces.tool.js';
import { SetWorkspaceTool } from './workspace/set-workspace.tool.js';
import { ShowWorkspaceTool } from './workspace/show-workspace.tool.js';
import { WorkspaceParts } from './workspace/workspace-parts.js';
import { Workspaces } from './workspace/workspaces.js';

const services = [Groups, Members, WorkspaceParts, Workspaces];

@Module({
  providers: [
    ...services,
    ...[LogoutTool, PingTool, WhoamiTool],
    ...[CreateWorkspaceTool, SearchWorkspacesTool, SetWorkspaceTool, ShowWorkspaceTool],
    ...[ArchiveMemberTool, SearchMembersTool, SetMemberRoleTool],
    ...[AddGroupMembersTool, CreateGroupTool, RemoveGroupMembersTool, SearchGroupsTool, SetGroupTool],
    ...[IssueGrantTool, RevokeGrantTool, SearchGrantsTool],
  ],
  exports: services,
})
export class WorkspacesModule {}
