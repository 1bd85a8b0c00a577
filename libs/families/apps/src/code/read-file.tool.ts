import { isUtf8 } from 'node:buffer';
import { Doc, IsName, IsOneOf, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, Min } from 'class-validator';
import { EXAMPLE_BRANCH, OfApp } from '../app/app.shapes.js';
import { fileIn, READABLE_BRANCH, Snapshots } from './snapshots.js';

class ReadFile extends OfApp {
  @Doc(READABLE_BRANCH) @IsName() readonly branch!: string;
  @Doc("The file's path from the app's root.") @IsString() readonly path!: string;
  @Doc('The first line to read, from 1.') @IsOptional() @IsInt() @Min(1) readonly from_line?: number;
  @Doc('The last line to read.') @IsOptional() @IsInt() @Min(1) readonly to_line?: number;
}

class FileContent {
  @Doc('The file.') @IsString() readonly path!: string;
  @Doc('Its content, or the lines that were asked for.') @IsString() readonly content!: string;
  @Doc('base64 if the file is not text.') @IsOneOf(['utf8', 'base64']) readonly encoding!: 'utf8' | 'base64';
  @Doc('How many lines the whole file has.') @IsInt() readonly line_count!: number;
}

@Tool({
  name: 'app_file_read',
  summary: 'Read one file of an app, or a range of its lines. README.md says how the app is built.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: ReadFile,
  output: FileContent,
  whenCut: 'Read it in parts, with from_line and to_line.',
  refuses: ['not_found', 'no_branch'],
  example: { ...EXAMPLE_BRANCH, path: 'src/index.ts' },
})
export class ReadFileTool implements Handler<ReadFile, FileContent> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: ReadFile, call: Call): Promise<FileContent> {
    const { from_line = 1, to_line = Infinity } = input;
    if (to_line < from_line) throw new Refusal('invalid', 'to_line comes before from_line.');
    const { path, content } = await fileIn(await this.snapshots.of(input, call), input.path);
    if (!isUtf8(content) || content.includes(0)) {
      return { path, content: content.toString('base64'), encoding: 'base64', line_count: 0 };
    }
    const lines = content.toString().match(/[^\n]*\n|[^\n]+/g) ?? [];
    return { path, content: lines.slice(from_line - 1, to_line).join(''), encoding: 'utf8', line_count: lines.length };
  }
}
