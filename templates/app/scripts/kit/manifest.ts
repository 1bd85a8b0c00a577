import { existsSync } from 'node:fs';
import { read, write } from './files';
import { Problem } from './problem';

export interface Manifest {
  settings: { name: string; secret?: boolean; description?: string }[];
  schedules: { name: string; cron: string; time_zone?: string }[];
  webhooks: { service: string; verify: string; secret: string }[];
}

function readManifest(): Partial<Manifest> {
  try {
    return existsSync('remit.json') ? JSON.parse(read('remit.json')) : {};
  } catch (error) {
    throw new Problem('invalid', `remit.json is not JSON. ${error}`);
  }
}

/** Replaces one list of remit.json, and keeps the rest. */
export function editManifest<Key extends keyof Manifest>(key: Key, edit: (list: Manifest[Key]) => Manifest[Key]): void {
  const manifest = readManifest();
  write('remit.json', `${JSON.stringify({ ...manifest, [key]: edit(manifest[key] ?? []) }, null, 2)}\n`);
}
