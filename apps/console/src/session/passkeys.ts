import { startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { readTool } from '../api/client';

/** The server passes WebAuthn's options on as its library made them. */
async function optionsFor<Options>(held?: string): Promise<{ optionsJSON: Options }> {
  return { optionsJSON: (await readTool('passkey_challenge', { held })).options as Options };
}

export async function addPasskey(name: string): Promise<void> {
  const response = await startRegistration(await optionsFor());
  await readTool('passkey_add', { name, response: { ...response } });
}

export async function confirmWithPasskey(held: string): Promise<Record<string, unknown>> {
  return { ...(await startAuthentication(await optionsFor(held))) };
}
