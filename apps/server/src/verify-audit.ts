import { open } from 'node:fs/promises';
import { verifyTrail, type VerifiedTrail } from '@remit/governance';
import { counted } from '@remit/kernel';
import { SetupError } from '@remit/platform';

function inWords(trail: VerifiedTrail): string {
  return [
    `Verified ${counted(trail.rows, 'row')} of the workspace ${trail.workspace},`,
    `under checkpoints ${trail.first_checkpoint} to ${trail.last_checkpoint}. It proves nothing after ${trail.sealed_at}.`,
    trail.key_pinned
      ? 'It is signed with the key that you gave.'
      : `It is signed with ${trail.public_key}, a key that the file itself names. Pass --public-key to check whose it is.`,
  ].join('\n');
}

/** `remit audit verify`. It reads one file, and needs no settings, server or database. */
export async function verifyAudit(
  path: string,
  { publicKey, json }: { publicKey?: string; json?: boolean },
): Promise<void> {
  const file = await open(path).catch((error: unknown) => {
    throw new SetupError(`Cannot read ${path} (${String(error)}).`);
  });
  const trail = await verifyTrail(file.readLines(), publicKey);
  console.log(json ? JSON.stringify(trail) : inWords(trail));
}
