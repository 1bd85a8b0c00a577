import { isUtf8 } from 'node:buffer';
import { Doc, IsListOf, quote, Refusal, Tool } from '@remit/kernel';
import { checkedPath, CODE_LIMITS, type Edits } from '@remit/sandbox';
import { ArrayMaxSize, ArrayMinSize, IsBoolean, IsOptional, IsString, MinLength } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import type { OnBranch } from '../branch/branch-tool.js';
import { Committed } from '../branch/branch.shapes.js';
import { FILE_REFUSALS, FileTool } from './file-tool.js';
import { fileIn } from './snapshots.js';

class Replacement {
  @Doc("The file's path from the app's root.") @IsString() readonly path!: string;
  @Doc('The exact text to replace. It must occur once.') @IsString() @MinLength(1) readonly old!: string;
  @Doc('What takes its place.') @IsString() readonly new!: string;
  @Doc('Replace it wherever it occurs.') @IsOptional() @IsBoolean() readonly all?: boolean;
}

class EditFiles extends OfBranch {
  @Doc('The replacements, made in order.')
  @IsListOf(Replacement)
  @ArrayMinSize(1)
  @ArrayMaxSize(200)
  readonly edits!: readonly Replacement[];
}

function replaced(content: Buffer, edit: Replacement, place: string): Buffer {
  if (!isUtf8(content)) throw new Refusal('invalid', `${place} is not text. Replace it whole with app_file_write.`);
  const parts = content.toString().split(edit.old);
  if (parts.length === 1) throw new Refusal('invalid', `${place} does not have ${quote(edit.old)}. Read it again.`);
  if (parts.length > 2 && !edit.all) {
    throw new Refusal('invalid', `${place} has ${quote(edit.old)} ${parts.length - 1} times. Quote more, or pass all.`);
  }
  if ((parts.length - 1) * edit.new.length > CODE_LIMITS.fileBytes || content.length > CODE_LIMITS.fileBytes) {
    throw new Refusal('too_large', `${place} would be larger than 10 MB.`);
  }
  return Buffer.from(parts.join(edit.new));
}

@Tool({
  name: 'app_file_edit',
  summary: 'Replace exact text in one or more files of a branch, as one commit. If one edit fails, none is made.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: EditFiles,
  output: Committed,
  refuses: FILE_REFUSALS,
  example: { ...EXAMPLE_BRANCH, edits: [{ path: 'src/home.ts', old: 'This app is live', new: 'Help desk' }] },
})
export class EditFilesTool extends FileTool<EditFiles> {
  protected readonly verb = 'Edit';

  protected async editsFor({ edits }: EditFiles, on: OnBranch): Promise<Edits> {
    const files = new Map<string, { content: Buffer }>();
    for (const [index, edit] of edits.entries()) {
      const path = checkedPath(edit.path);
      const { content } = files.get(path) ?? (await fileIn(on, path));
      files.set(path, { content: replaced(content, edit, `edits[${index}]: ${quote(path)}`) });
    }
    return files;
  }
}
