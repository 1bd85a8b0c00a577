import { parseJson } from '@remit/kernel';

/** The MCP client would round a long number, so on the way to it such a number becomes the text of its digits. */
export function keepingDigits(): TransformStream<Uint8Array, Uint8Array> {
  const exact = (line: Buffer): Buffer => {
    const text = String(line);
    const lead = /^(data: ?)?(?=\{)/.exec(text)?.[0];
    if (lead === undefined || !/\d{16}/.test(text)) return line;
    try {
      return Buffer.from(`${lead}${JSON.stringify(parseJson(text.slice(lead.length), 'A message'))}\n`);
    } catch {
      return line;
    }
  };
  let begun: Uint8Array[] = [];
  return new TransformStream({
    transform(chunk, out) {
      let start = 0;
      for (let end; (end = chunk.indexOf(0x0a, start) + 1) > 0; start = end) {
        out.enqueue(exact(Buffer.concat([...begun, chunk.subarray(start, end)])));
        begun = [];
      }
      begun.push(chunk.subarray(start));
    },
    flush: (out) => out.enqueue(exact(Buffer.concat(begun))),
  });
}
