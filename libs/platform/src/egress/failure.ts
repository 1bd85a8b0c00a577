import { Refusal, type RefusalCode } from '@remit/kernel';

/** Why a request to another server brought no reply. */
export class EgressFailure extends Refusal {
  /** @param sent False if nothing left this machine, so that even a write can be tried again. */
  constructor(
    code: RefusalCode,
    message: string,
    readonly sent = false,
  ) {
    super(code, message);
  }
}

export class EgressRefused extends EgressFailure {
  constructor(host: string, objection: string) {
    super(
      'host_refused',
      `Remit does not connect to ${host}, since ${objection}. Its operator can list it in REMIT_EGRESS_ALLOW.`,
    );
  }
}

/** The system's or the HTTP client's code for what went wrong. Their messages can quote what was being sent. */
export const causeOf = (error: unknown): string =>
  error instanceof Error ? ('code' in error && typeof error.code === 'string' ? error.code : error.name) : 'unknown';
