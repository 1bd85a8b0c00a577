import { Readable } from 'node:stream';
import type * as S3 from '@aws-sdk/client-s3';
import type { Settings } from './config.js';
import { SetupError } from './setup-error.js';

export type Metadata = Record<string, string>;

interface Connection {
  readonly client: S3.S3;
  readonly Upload: typeof import('@aws-sdk/lib-storage').Upload;
}

/** Parts are held in memory, and an object has at most 10,000: this allows 160 GB. */
const UPLOADS = { partSize: 16 * 2 ** 20, queueSize: 2 };

export class StoreError extends SetupError {}

const isMissing = (error: unknown): boolean => error instanceof Error && error.name === 'NotFound';

/** The S3-compatible storage that `REMIT_S3_URL` names. Its library is loaded at the first request. */
export class ObjectStore {
  private readonly endpoint: string;
  private readonly bucket: string;
  private readonly prefix: string;
  private connection: Promise<Connection> | undefined;

  private constructor(
    readonly url: string,
    private readonly region: string,
    private readonly credentials: { accessKeyId: string; secretAccessKey: string },
  ) {
    const { origin, pathname } = new URL(url);
    const [bucket = '', ...folders] = pathname.split('/').filter(Boolean);
    [this.endpoint, this.bucket, this.prefix] = [origin, bucket, folders.map((name) => `${name}/`).join('')];
  }

  static of(settings: Settings): ObjectStore | undefined {
    const { REMIT_S3_URL: url, REMIT_S3_ACCESS_KEY: accessKeyId, REMIT_S3_SECRET_KEY: secretAccessKey } = settings;
    if (url === undefined) return undefined;
    if (!URL.canParse(url) || accessKeyId === undefined || secretAccessKey === undefined) {
      throw new SetupError(
        'Bad setting: REMIT_S3_URL must be a URL, with REMIT_S3_ACCESS_KEY and REMIT_S3_SECRET_KEY.',
      );
    }
    return new ObjectStore(url, settings.REMIT_S3_REGION, { accessKeyId, secretAccessKey });
  }

  /** The object appears whole or not at all. Returns its ETag. */
  async put(key: string, Body: Buffer | Readable, Metadata?: Metadata): Promise<string | undefined> {
    const params = { ...this.at(key), Body, Metadata };
    return (await this.ask(({ client, Upload }) => new Upload({ client, params, ...UPLOADS }).done())).ETag;
  }

  async get(key: string): Promise<{ body: Readable; metadata: Metadata }> {
    const { Body, Metadata = {} } = await this.ask(({ client }) => client.getObject(this.at(key)));
    if (!(Body instanceof Readable)) throw new StoreError(`${this.url} sent nothing for ${key}.`);
    return { body: Body, metadata: Metadata };
  }

  /** Nothing if there is no such object. */
  metadataOf(key: string): Promise<Metadata | undefined> {
    return this.ask(({ client }) =>
      client.headObject(this.at(key)).then(
        ({ Metadata = {} }) => Metadata,
        (error: unknown) => {
          if (!isMissing(error)) throw error;
          return undefined;
        },
      ),
    );
  }

  /** The objects whose keys start with this, each with the rest of its key. */
  async *list(start: string): AsyncGenerator<{ path: string; etag?: string }> {
    const { Bucket, Key: Prefix } = this.at(start);
    let ContinuationToken: string | undefined;
    do {
      const page = await this.ask(({ client }) => client.listObjectsV2({ Bucket, Prefix, ContinuationToken }));
      for (const { Key = '', ETag } of page.Contents ?? [])
        if (!Key.endsWith('/')) yield { path: Key.slice(Prefix.length), etag: ETag };
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  async delete(key: string): Promise<void> {
    await this.ask(({ client }) => client.deleteObject(this.at(key)));
  }

  private at(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }

  private async ask<Result>(request: (connection: Connection) => Promise<Result>): Promise<Result> {
    return request(await (this.connection ??= this.connect())).catch((error: unknown) => {
      throw new StoreError(`The storage at ${this.url} failed (${String(error)}).`);
    });
  }

  private async connect(): Promise<Connection> {
    const [{ S3 }, { Upload }] = await Promise.all([import('@aws-sdk/client-s3'), import('@aws-sdk/lib-storage')]);
    const client = new S3({
      // With these given, the library asks nobody else for anything.
      ...{ endpoint: this.endpoint, region: this.region, credentials: this.credentials, defaultsMode: 'standard' },
      // What every S3-compatible service understands.
      ...{ forcePathStyle: true, requestChecksumCalculation: 'WHEN_REQUIRED' },
      requestHandler: { connectionTimeout: 3000, socketTimeout: 20_000 },
    });
    return { client, Upload };
  }
}
