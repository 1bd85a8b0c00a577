import { isUtf8 } from 'node:buffer';
import { Doc, IsOneOf, Refusal } from '@remit/kernel';
import { checkedPath, type Edits } from '@remit/sandbox';
import { isBase64, IsInt, IsOptional, IsString, Min } from 'class-validator';
import { fileIn, type Snapshot } from './snapshots.js';

export class FileLines {
  @Doc("The file's path from the root.") @IsString() readonly path!: string;
  @Doc('The first line to read, from 1.') @IsOptional() @IsInt() @Min(1) readonly from_line?: number;
  @Doc('The last line to read.') @IsOptional() @IsInt() @Min(1) readonly to_line?: number;
}

export class FileContent {
  @Doc('The file.') @IsString() readonly path!: string;
  @Doc('Its content, or the lines that were asked for.') @IsString() readonly content!: string;
  @Doc('base64 if the file is not text.') @IsOneOf(['utf8', 'base64']) readonly encoding!: 'utf8' | 'base64';
  @Doc('How many lines the whole file has.') @IsInt() readonly line_count!: number;
}

export const READ_IN_PARTS = 'Read it in parts, with from_line and to_line.';

export async function readContent(snapshot: Snapshot, wanted: FileLines): Promise<FileContent> {
  const { from_line = 1, to_line = Infinity } = wanted;
  if (to_line < from_line) throw new Refusal('invalid', 'to_line comes before from_line.');
  const { path, content } = await fileIn(snapshot, wanted.path);
  if (!isUtf8(content) || content.includes(0)) {
    return { path, content: content.toString('base64'), encoding: 'base64', line_count: 0 };
  }
  const lines = content.toString().match(/[^\n]*\n|[^\n]+/g) ?? [];
  return { path, content: lines.slice(from_line - 1, to_line).join(''), encoding: 'utf8', line_count: lines.length };
}

/** The edit that gives a file the content that a caller sent. */
export function writing({ path, content, encoding }: { path: string; content: string; encoding: string }): Edits {
  if (encoding === 'base64' && !isBase64(content.replace(/\s/g, '')))
    throw new Refusal('invalid', 'content is not base64.');
  return new Map([[checkedPath(path), { content: Buffer.from(content, encoding === 'base64' ? encoding : 'utf8') }]]);
}
