import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import { Config } from '@remit/platform';

const PLAIN_NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;
const LABEL_LENGTH = 63;

/** A name as a host spells it, if only its case and what joins its words have to change. */
export const hostNameOf = (name: string): string =>
  /^[a-z0-9]+([ _-][a-z0-9]+)*$/i.test(name) ? name.toLowerCase().replace(/[ _]/g, '-') : name;

/** One DNS label for a list of names, such as `help-desk--acme`. No two lists get the same. */
export function labelOf(...names: string[]): string {
  const plain = names.join('--');
  const fits = plain.length <= LABEL_LENGTH && !plain.startsWith('xn--');
  if (fits && names.every((name) => PLAIN_NAME.test(name))) return plain;
  const words = plain.toLowerCase().match(/[a-z0-9]+/g) ?? ['app'];
  return `${words.join('-').slice(0, 44)}---${hash('sha256', JSON.stringify(names)).slice(0, 16)}`;
}

/** Where sites are served: each on a host of its own, one label under the apps' domain. */
@Injectable()
export class Addresses {
  readonly secure: boolean;
  readonly domain: string;
  private readonly port: string;
  private readonly consoleHost: string;

  constructor(private readonly config: Config) {
    const { REMIT_APPS_DOMAIN, PORT } = config.settings;
    const { protocol, port, hostname } = new URL(config.publicUrl);
    this.domain = REMIT_APPS_DOMAIN ?? 'localhost';
    this.secure = REMIT_APPS_DOMAIN !== undefined && protocol === 'https:';
    this.port = REMIT_APPS_DOMAIN === undefined ? `:${PORT}` : port && `:${port}`;
    this.consoleHost = hostname;
  }

  hostOf(label: string): string {
    return `${label}.${this.domain}${this.port}`;
  }

  urlOf(label: string): string {
    return `${this.secure ? 'https' : 'http'}://${this.hostOf(label)}`;
  }

  /** The label that a Host header names, if it is a site's and not the console's. */
  labelIn(host = ''): string | undefined {
    const name = host.toLowerCase().replace(/:\d+$/, '');
    if (name === this.consoleHost || !name.endsWith(`.${this.domain}`)) return undefined;
    const label = name.slice(0, -this.domain.length - 1);
    return /^[a-z0-9-]+--[a-z0-9-]+$/.test(label) ? label : undefined;
  }

  async checkMayGoPublic(): Promise<void> {
    if (await this.separatesApps()) return;
    throw new Refusal(
      'public_suffix_pending',
      `${this.domain} is not on the Public Suffix List, so browsers treat all its apps as one site. ` +
        'The operator has to list it, or set REMIT_APPS_TENANTS=one if they all belong to one company.',
    );
  }

  /** Whether browsers keep one app's cookies and reputation from the next, where that matters. */
  async separatesApps(): Promise<boolean> {
    if (this.config.settings.REMIT_APPS_TENANTS === 'one') return true;
    const { getPublicSuffix } = await import('tldts');
    return getPublicSuffix(`app.${this.domain}`, { allowPrivateDomains: true }) === this.domain;
  }
}
