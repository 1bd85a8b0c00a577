import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ENTER_PATH, isPage, OtherSites, Visitors } from '@remit/apps';
import { Database } from '@remit/database';
import { Refusal } from '@remit/kernel';
import send from 'send';
import type { Artifact } from '../artifact/artifact.entity.js';
import { Artifacts } from '../artifact/artifacts.js';
import { SavedVersions } from './saved-versions.js';

const VERSIONED = /^\/v\/([1-9]\d{0,8})(\/.*)?$/;

/** Browsers ask again each time, so a narrowed access holds at once. No other site may frame or embed a file. */
const HEADERS = new Map([
  ['cache-control', 'private, no-cache'],
  ['content-security-policy', "frame-ancestors 'self'; worker-src blob:"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

const noFile = (): Refusal => new Refusal('not_found', 'The artifact has nothing saved at this address.');

function admits({ access, makerId, workspaceFrom, publicFrom }: Artifact, number: number, memberId?: string): boolean {
  if (memberId === makerId || (access === 'public' && number >= publicFrom)) return true;
  return memberId !== undefined && access !== 'self' && number >= workspaceFrom;
}

/** Answers on artifacts' hosts with the files of their saved versions. */
@Injectable()
export class ArtifactGateway implements OnModuleInit {
  constructor(
    private readonly sites: OtherSites,
    private readonly visitors: Visitors,
    private readonly artifacts: Artifacts,
    private readonly saved: SavedVersions,
    private readonly database: Database,
  ) {}

  onModuleInit(): void {
    this.sites.register(async (label) => {
      const [at] = await this.database.instance<Pick<Artifact, 'workspaceId' | 'id'>>('SELECT * FROM artifact_at($1)', [
        label,
      ]);
      return at && { ...at, answer: (request, response) => this.answer(at.workspaceId, at.id, request, response) };
    });
  }

  private async answer(
    workspaceId: string,
    id: string,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const db = this.database.reader(workspaceId);
    const artifact = await this.artifacts.byId(db, id);
    if (!artifact || artifact.archived) throw new Refusal('no_artifact', 'This artifact has been archived.');
    if (artifact.takenDown !== null) throw new Refusal('taken_down', 'An operator has taken this artifact down.');
    const { label } = artifact;
    const { pathname, searchParams } = new URL(`http://artifact${request.url ?? '/'}`);
    if (pathname === ENTER_PATH) return this.visitors.enter(request, response, label, artifact, searchParams);
    if (request.method !== 'GET' && request.method !== 'HEAD') throw noFile();

    const versioned = VERSIONED.exec(pathname);
    const [number, path] = versioned ? [Number(versioned[1]), versioned[2]] : [artifact.saved, pathname];
    const visitor = await this.visitors.of(request, label, artifact);
    if (!admits(artifact, number, visitor?.id)) {
      if (!visitor && isPage(request)) return this.visitors.sendToConsole(request, response, label, pathname);
      throw new Refusal('not_allowed', 'This artifact, or this version of it, is not shared with you.');
    }
    // Without the slash, the page's relative links would leave its version.
    if (path === undefined) return void response.writeHead(308, { location: `${pathname}/` }).end();
    const version = await this.saved.numbered(db, artifact, number);
    if (!version) throw noFile();

    const file = path === '/' ? encodeURI(`/${version.outputs[0] ?? ''}`) : path;
    const root = await this.saved.folderOf(artifact, version.id);
    response.setHeaders(HEADERS).setHeader('etag', `"${version.id}"`);
    await new Promise((resolve, reject) => {
      send(request, file, { root, lastModified: false })
        .on('directory', () => reject(noFile()))
        .on('error', () => reject(noFile()))
        .pipe(response.on('close', resolve));
    });
  }
}
