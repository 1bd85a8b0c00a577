import { fileIn, type Snapshot } from '@remit/apps';
import { isJsonObject, quote, Refusal } from '@remit/kernel';
import type { Output } from '@remit/sandbox';

const isPaths = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((path) => typeof path === 'string');

/** The files that artifact.json says a build has to make. */
export async function declaredOutputs(source: Snapshot): Promise<string[]> {
  const manifest = await fileIn(source, 'artifact.json')
    .then(({ content }): unknown => JSON.parse(new TextDecoder().decode(content)))
    .catch((error: unknown) => {
      if (!(error instanceof Refusal || error instanceof SyntaxError)) throw error;
    });
  if (isJsonObject(manifest) && isPaths(manifest.outputs)) return manifest.outputs;
  throw new Refusal('no_output', 'artifact.json has to be JSON that lists the outputs: {"outputs": ["index.html"]}.');
}

export function checkOutputs(declared: readonly string[], built: Output): void {
  const lacking = declared.find((path) => !built.sizes.get(path));
  if (lacking === undefined) return;
  const fault = built.sizes.has(lacking) ? 'left it empty' : 'did not make it in dist/';
  throw new Refusal('no_output', `artifact.json declares ${quote(lacking)}, and the build ${fault}.`);
}
