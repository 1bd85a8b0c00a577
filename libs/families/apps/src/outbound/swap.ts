import { PLACEHOLDERS, type SettingState } from '../setting/settings.js';

/** The parts of a request in which a placeholder may be swapped. The names of its headers are in lower case. */
export interface RequestHead {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

/** Says what a secret's placeholder becomes in one place of a request. Nothing leaves it as it is. */
export type Swapper = (name: string, place: Pick<SettingState, 'header' | 'parameter'>) => string | undefined;

/** Goes through the headers, with the login of basic authentication, and the query. All else keeps its spelling. */
export function swapped({ url, headers }: RequestHead, swap: Swapper): RequestHead {
  const inHeader = (header: string, value: string): string => {
    const replace = (text: string): string =>
      text.replace(PLACEHOLDERS, (all, name: string) => swap(name, { header, parameter: null }) ?? all);
    const [, scheme, encoded] = /^(basic +)([\w+/]+=*)$/i.exec(value) ?? [];
    const login = encoded && Buffer.from(encoded, 'base64').toString();
    return login?.match(PLACEHOLDERS)
      ? `${scheme ?? ''}${Buffer.from(replace(login)).toString('base64')}`
      : replace(value);
  };
  const inQuery = (pair: string): string => {
    const [parameter = ''] = new URLSearchParams(pair).keys();
    return pair.replace(PLACEHOLDERS, (all, name: string) =>
      encodeURIComponent(swap(name, { header: null, parameter }) ?? all),
    );
  };
  return {
    url: Object.assign(new URL(url), { search: url.search.slice(1).split('&').map(inQuery).join('&') }),
    headers: Object.fromEntries(Object.entries(headers).map(([header, value]) => [header, inHeader(header, value)])),
  };
}
