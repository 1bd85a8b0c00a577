import { Default, Doc, IsListOf, IsOneOf, parseJson, quote, readInput, Refusal, schemaOf } from '@remit/kernel';
import type { Repository } from '@remit/sandbox';
import { ArrayMaxSize, IsBoolean, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import { LRUCache } from 'lru-cache';
import { checkCron } from '../schedule/cron.js';
import { HEADER_NAME, IsSettingName, SecretDestination } from '../setting/setting.shapes.js';

export const MANIFEST = 'remit.json';
export const VERIFIERS = ['stripe', 'shopify', 'github', 'standard', 'hmac'] as const;

const NAME = /^[a-z][a-z0-9_-]{0,59}$/;

export class DeclaredSetting extends SecretDestination {
  @Doc('Its name on env.') @IsSettingName() readonly name!: string;
  @Doc('Whether it is a secret.') @Default(false) @IsBoolean() readonly secret!: boolean;
  @Doc('What it is for.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;
}

export class DeclaredSchedule {
  @Doc("The schedule's name.") @Matches(NAME) readonly name!: string;
  @Doc('When it runs.') @IsString() @MaxLength(200) readonly cron!: string;
  @Doc('The zone of those times.') @Default('UTC') @IsString() @MaxLength(100) readonly time_zone!: string;
}

export class DeclaredWebhook {
  @Doc('Who sends it.') @Matches(NAME) readonly service!: string;
  @Doc('How it is signed.') @IsOneOf(VERIFIERS) readonly verify!: (typeof VERIFIERS)[number];
  @Doc('The setting that holds the signing secret.') @IsSettingName() readonly secret!: string;
  @Doc('For hmac, the header with the signature.') @IsOptional() @Matches(HEADER_NAME) readonly header?: string;
}

class ManifestFile {
  @Doc('What a person has to set.')
  @IsOptional()
  @IsListOf(DeclaredSetting)
  @ArrayMaxSize(100)
  readonly settings?: readonly DeclaredSetting[];

  // The underscore keeps a name from being a whole family's, which a grant's scope would read it as.
  @Doc('The tools that the app calls.')
  @IsOptional()
  @IsListOf({ type: 'string', pattern: '^[\\w.-]{1,100}_[\\w.-]{1,100}$' })
  @ArrayMaxSize(500)
  readonly tools?: readonly string[];

  @Doc('What runs by the clock.')
  @IsOptional()
  @IsListOf(DeclaredSchedule)
  @ArrayMaxSize(100)
  readonly schedules?: readonly DeclaredSchedule[];

  @Doc('What other services deliver.')
  @IsOptional()
  @IsListOf(DeclaredWebhook)
  @ArrayMaxSize(100)
  readonly webhooks?: readonly DeclaredWebhook[];
}

/** What an app's code tells Remit, which reads it without running any. */
export type Manifest = Required<ManifestFile>;

const NOTHING: Manifest = { settings: [], tools: [], schedules: [], webhooks: [] };

function checkDistinct(list: string, names: readonly string[]): void {
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice !== undefined) throw new Refusal('invalid', `${list} has ${quote(twice)} twice.`);
}

export function parseManifest(text: string): Manifest {
  try {
    const file: ManifestFile = readInput(schemaOf(ManifestFile), parseJson(text.trim(), 'The file'));
    const manifest = { ...NOTHING, ...file, tools: [...new Set(file.tools)].sort() };
    const { settings, schedules, webhooks } = manifest;
    checkDistinct(
      'settings',
      settings.map(({ name }) => name),
    );
    checkDistinct(
      'schedules',
      schedules.map(({ name }) => name),
    );
    checkDistinct(
      'webhooks',
      webhooks.map(({ service }) => service),
    );
    for (const { cron, time_zone } of schedules) checkCron(cron, time_zone);
    return manifest;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal('invalid', `In ${MANIFEST}: ${error.message}`) : error;
  }
}

const byBlob = new LRUCache<string, Manifest>({ max: 1000 });

export async function readManifest(repository: Repository, commit: string): Promise<Manifest> {
  const entry = (await repository.tree(commit)).get(MANIFEST);
  if (!entry) return NOTHING;
  const manifest =
    byBlob.get(entry.blob) ?? parseManifest(String((await repository.read([[MANIFEST, entry]])).get(MANIFEST)));
  byBlob.set(entry.blob, manifest);
  return manifest;
}

/** The settings that the code needs, by name. A webhook's signing secret is one, whether or not it is listed. */
export function settingsIn({ settings, webhooks }: Manifest): Map<string, DeclaredSetting> {
  const declared = new Map(settings.map((setting) => [setting.name, setting]));
  for (const { service, secret: name } of webhooks) {
    const listed = declared.get(name);
    const description = listed?.description?.trim()
      ? listed.description
      : `The signing secret of the ${service} webhook.`;
    declared.set(name, { ...listed, name, secret: true, description });
  }
  return declared;
}
