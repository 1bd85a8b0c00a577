import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { Secrets } from '@remit/egress';
import { quote, Refusal } from '@remit/kernel';
import { Keyring } from '@remit/platform';
import type { App } from '../app/app.entity.js';
import type { Place } from '../runner/machine.js';
import type { SettingSummary } from './setting.shapes.js';

const SUBJECT = { kind: 'app setting' };
const OWN_BINDINGS = ['DB', 'BUCKET', 'APP_SECRET'];
const MAX_SETTINGS = 200;

export const PLACEHOLDERS = /remit-secret-([A-Z][A-Z0-9_]*)-[0-9a-f]{24}/g;

/** A plain setting has a value, and a secret one a header or a parameter. */
export interface SettingState {
  readonly name: string;
  readonly value: string | null;
  readonly header: string | null;
  readonly parameter: string | null;
}

interface Setting extends SettingState {
  readonly id: string;
  readonly version: number;
}

const stateOf = ({ name, value, header, parameter }: SettingState): Record<string, string | null> => ({
  name,
  value,
  header,
  parameter,
});

export function checkFree(name: string): void {
  if (OWN_BINDINGS.includes(name)) {
    throw new Refusal('variable_taken', `Every app has env.${name} already. Choose another name.`);
  }
}

/** What an app finds on `env`, besides its database and bucket. Its secrets are kept under the app's id. */
@Injectable()
export class Settings {
  constructor(
    private readonly versions: VersionStore,
    private readonly secrets: Secrets,
    private readonly keyring: Keyring,
  ) {}

  all(db: Session, appId: string): Promise<Setting[]> {
    return db.rows(
      `SELECT id, name, value, header, parameter, version FROM app_setting
       WHERE workspace_id = $1 AND app_id = $2 AND NOT archived ORDER BY name`,
      [db.workspace, appId],
    );
  }

  async summaries(db: Session, appId: string): Promise<SettingSummary[]> {
    const [settings, secrets] = await Promise.all([this.all(db, appId), this.secrets.list(db, appId)]);
    return settings.map(({ name, value, header, parameter }) => ({
      ...{ name, kind: value === null ? 'secret' : 'plain', set: true, value },
      hosts: secrets.find((secret) => secret.name === name)?.hosts,
      ...{ header: header ?? undefined, parameter: parameter ?? undefined },
    }));
  }

  /** It cannot be guessed, so a visitor cannot use the secret through an app that passes their headers on. */
  placeholder(siteId: string, name: string): string {
    return `remit-secret-${name}-${this.keyring.derive(`placeholder ${siteId} ${name}`).toString('hex', 0, 12)}`;
  }

  /** A preview's key derives from its branch too, so nothing that it signs is good in production. */
  async bindings(db: Session, { id, appId = id }: Place): Promise<Record<string, string>> {
    const [settings, key] = await Promise.all([this.all(db, appId), this.latestKey(db, appId)]);
    return {
      ...Object.fromEntries(settings.map(({ name, value }) => [name, value ?? this.placeholder(id, name)])),
      APP_SECRET: this.keyring.derive(`app secret ${id} ${key?.id ?? appId}`).toString('base64url'),
    };
  }

  async set(writer: Writer, app: App, setting: SettingState): Promise<void> {
    const { tx } = writer;
    const { name, value, header, parameter } = setting;
    tx.lock(`settings ${app.id}`);
    const all = await this.all(tx, app.id);
    const old = all.find((other) => other.name === name);
    if (!old && all.length >= MAX_SETTINGS) {
      throw new Refusal('too_large', `An app has at most ${MAX_SETTINGS} settings. Archive some first.`);
    }
    const [id, version] = [old?.id ?? writer.newId(), (old?.version ?? 0) + 1];
    await tx.rows(
      `INSERT INTO app_setting VALUES ($1, $2, $3, $4, $5, $6, $7, false, $8)
       ON CONFLICT (workspace_id, id) DO UPDATE SET value = $5, header = $6, parameter = $7, version = $8`,
      [tx.workspace, id, app.id, name, value, header, parameter, version],
    );
    const [label, before] = [`${name} of ${app.name}`, old && stateOf(old)];
    this.versions.append(writer, SUBJECT, [
      { action: old ? 'update' : 'create', id, label, version, before, after: stateOf(setting) },
    ]);
  }

  async archive(writer: Writer, app: App, name: string): Promise<void> {
    const { tx } = writer;
    tx.lock(`settings ${app.id}`);
    const old = await tx.first<Setting>(
      `UPDATE app_setting SET archived = true, version = version + 1
       WHERE workspace_id = $1 AND app_id = $2 AND name = $3 AND NOT archived RETURNING *`,
      [tx.workspace, app.id, name],
    );
    if (!old) throw new Refusal('not_found', `${app.name} has no setting ${quote(name)}. See app_setting_search.`);
    const { id, version } = old;
    this.versions.append(writer, SUBJECT, [
      { action: 'archive', id, label: `${name} of ${app.name}`, version, before: stateOf(old) },
    ]);
    await this.secrets.archive(writer, app.id, name);
  }

  /** Returns how many keys the app has had. */
  async rotateKey(writer: Writer, app: App): Promise<number> {
    const { tx } = writer;
    tx.lock(`settings ${app.id}`);
    const [id, number] = [writer.newId(), ((await this.latestKey(tx, app.id))?.number ?? 1) + 1];
    tx.send('INSERT INTO app_key VALUES ($1, $2, $3, $4, 1)', [tx.workspace, id, app.id, number]);
    this.versions.append(writer, { kind: 'signing key' }, [
      { action: 'create', id, label: `of ${app.name}`, version: 1, after: { number } },
    ]);
    return number;
  }

  private latestKey(db: Session, appId: string): Promise<{ id: string; number: number } | undefined> {
    return db.first(
      'SELECT id, number FROM app_key WHERE workspace_id = $1 AND app_id = $2 ORDER BY number DESC LIMIT 1',
      [db.workspace, appId],
    );
  }
}
