import { Module } from '@nestjs/common';
import { AppsModule } from '@remit/apps';
import { AppConnections } from './app/app-connections.js';
import { AuthorizeConnectionTool } from './auth/authorize-connection.tool.js';
import { Credentials } from './auth/credentials.js';
import { OAuth } from './auth/oauth.js';
import { ArchiveConnectionTool } from './connection/archive-connection.tool.js';
import { AskConnectionTool } from './connection/ask-connection.tool.js';
import { Connections } from './connection/connections.js';
import { RefreshConnectionTool } from './connection/refresh-connection.tool.js';
import { SearchConnectionsTool } from './connection/search-connections.tool.js';
import { SetConnectionTool } from './connection/set-connection.tool.js';
import { ShowConnectionTool } from './connection/show-connection.tool.js';
import { Imports } from './import/imports.js';
import { Renewals } from './import/renewals.js';
import { Sources } from './import/sources.js';
import { OperationCalls } from './operation/operation-calls.js';
import { OperationShelf } from './operation/operation-shelf.js';
import { Health } from './upstream/health.js';
import { Probes } from './upstream/probes.js';
import { RemoteMcp } from './upstream/remote-mcp.js';
import { Upstream } from './upstream/upstream.js';

@Module({
  imports: [AppsModule],
  providers: [
    ...[Connections, Imports, Renewals, Sources, Credentials, OAuth, AppConnections],
    ...[OperationCalls, OperationShelf, Upstream, RemoteMcp, Health, Probes],
    ...[AskConnectionTool, SetConnectionTool, AuthorizeConnectionTool, SearchConnectionsTool, ShowConnectionTool],
    ...[RefreshConnectionTool, ArchiveConnectionTool],
  ],
})
export class ConnectionsModule {}
