import { PLACEHOLDERS, type SettingState } from '../setting/settings.js';

/** The parts of a request in which a placeholder may be swapped. The names of its headers are in lower case. */
export interface RequestHead {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

/** A secret's placeholder, and the header or parameter in which it was found. */
export interface Found extends Omit<SettingState, 'value'> {
  readonly text: string;
}

/** Goes through the headers, with the login of basic authentication, and the query. All else keeps its spelling. */
export function swapped({ url, headers }: RequestHead, swap: (found: Found) => string): RequestHead {
  const inHeader = (header: string, value: string): string => {
    const replace = (text: string): string =>
      text.replace(PLACEHOLDERS, (found, name: string) => swap({ text: found, name, header, parameter: null }));
    const [, scheme, encoded] = /^(basic +)([\w+/]+=*)$/i.exec(value) ?? [];
    const login = encoded && Buffer.from(encoded, 'base64').toString();
    return login?.match(PLACEHOLDERS)
      ? `${scheme ?? ''}${Buffer.from(replace(login)).toString('base64')}`
      : replace(value);
  };
  const inQuery = (pair: string): string => {
    const [parameter = ''] = new URLSearchParams(pair).keys();
    return pair.replace(PLACEHOLDERS, (text, name: string) =>
      encodeURIComponent(swap({ text, name, header: null, parameter })),
    );
  };
  return {
    url: Object.assign(new URL(url), { search: url.search.slice(1).split('&').map(inQuery).join('&') }),
    headers: Object.fromEntries(Object.entries(headers).map(([header, value]) => [header, inHeader(header, value)])),
  };
}
