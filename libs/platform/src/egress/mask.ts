const MASK = '[secret]';
/** Anything shorter turns up by chance, and masking it would garble replies. */
const SHORTEST = 6;

/** The characters that stand for these bytes alone, wherever in a longer base64 text they fall. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((lead) => {
    const text = Buffer.concat([Buffer.alloc(lead), bytes]).toString('base64');
    const core = text.slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3));
    return [core, core.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

/** The ways in which a service may spell a value that it echoes, as bytes in latin1. */
function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const inUrl = [encodeURIComponent(value), new URLSearchParams({ '': value }).toString().slice(1)];
  const escape = (sign: string): string => `\\u00${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const spellings = [
    ...[value, json, json.replaceAll('/', '\\/'), json.replace(/[+&<>']/g, escape)],
    ...inUrl.flatMap((text) => [text, text.replace(/%../g, (code) => code.toLowerCase())]),
    ...base64Cores(Buffer.from(value)),
  ];
  return spellings.map((spelling) => Buffer.from(spelling).toString('latin1'));
}

/** Hides secrets in what comes back from the servers that they were sent to. Its texts are bytes in latin1. */
export class Mask {
  private readonly spellings: readonly string[];

  constructor(values: readonly string[]) {
    const spellings = new Set(values.filter(({ length }) => length >= SHORTEST).flatMap(spellingsOf));
    this.spellings = [...spellings].sort((a, b) => b.length - a.length);
  }

  over(text: string): string {
    return this.spellings.reduce((masked, spelling) => masked.replaceAll(spelling, MASK), text);
  }

  /** Passes each chunk on at once, but for an end that may be the start of a secret. */
  async *overStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let held = '';
    for await (const chunk of chunks) {
      const text = held + chunk.toString('latin1');
      const cut = this.safeCut(text);
      held = text.slice(cut);
      if (cut > 0) yield Buffer.from(this.over(text.slice(0, cut)), 'latin1');
    }
    if (held) yield Buffer.from(this.over(held), 'latin1');
  }

  /** The last place that lies inside no spelling, whole or begun. */
  private safeCut(text: string): number {
    let cut = text.length;
    for (let at = cut - 1; at >= 0 && cut - at < (this.spellings[0]?.length ?? 0); at--) {
      const spans = (spelling: string): boolean =>
        spelling[0] === text[at] &&
        at + spelling.length > cut &&
        spelling.startsWith(text.slice(at, at + spelling.length));
      if (this.spellings.some(spans)) cut = at;
    }
    return cut;
  }
}
