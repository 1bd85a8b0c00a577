import { joinTrails, linesOfFile, verifyTrail, type VerifiedTrail } from '@remit/governance';
import { counted, Refusal } from '@remit/kernel';

function inWords(trail: VerifiedTrail): string {
  return [
    `Verified ${counted(trail.rows, 'row')} of the workspace ${trail.workspace},`,
    `under checkpoints ${trail.first_checkpoint} to ${trail.last_checkpoint}. It proves nothing after ${trail.sealed_at}.`,
    trail.key_pinned
      ? 'It is signed with the key that you gave.'
      : `It is signed with ${trail.public_key}, a key that the file itself names. Pass --public-key to check whose it is.`,
  ].join('\n');
}

/** `remit audit verify`. It needs no settings, server or database. */
export async function verifyAudit(
  paths: readonly string[],
  { publicKey, json }: { publicKey?: string; json?: boolean },
): Promise<void> {
  const parts = await Array.fromAsync(paths, (path) =>
    verifyTrail(linesOfFile(path), publicKey).catch((error: unknown) => {
      throw error instanceof Refusal && paths.length > 1 ? new Refusal(error.code, `${path}: ${error.message}`) : error;
    }),
  );
  const trail = joinTrails(parts);
  console.log(json ? JSON.stringify(trail) : inWords(trail));
}
