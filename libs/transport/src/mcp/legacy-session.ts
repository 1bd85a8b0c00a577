import { randomBytes } from 'node:crypto';
import { isJsonObject } from '@remit/kernel';
import type { Visit } from './visit.js';

// A 2025 client states its capabilities once, and then repeats only the session id that it was given. So the id
// carries them: nothing is stored, any replica reads it, and it grants nothing that the client could not claim anyway.
const SESSION_ID = /^(f?)(u?)\.[\w-]{22}$/;

export function newSessionId(initializeParams: unknown): string {
  const capabilities = isJsonObject(initializeParams) ? initializeParams.capabilities : undefined;
  const modes =
    isJsonObject(capabilities) && isJsonObject(capabilities.elicitation) ? capabilities.elicitation : undefined;
  // Before 2025-11-25 there were no modes, and elicitation meant a form.
  const form = modes && (modes.form !== undefined || modes.url === undefined);
  return `${form ? 'f' : ''}${modes?.url === undefined ? '' : 'u'}.${randomBytes(16).toString('base64url')}`;
}

export function sessionOf(header = ''): NonNullable<Visit['session']> {
  const [id = '', form, url] = SESSION_ID.exec(header) ?? [];
  return { id, elicitation: form || url ? { ...(form && { form: {} }), ...(url && { url: {} }) } : undefined };
}
