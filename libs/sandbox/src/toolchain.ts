import { execFile } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Injectable, Module, type OnModuleDestroy } from '@nestjs/common';
import { GivenUp } from '@remit/pipeline';
import { SetupError } from '@remit/platform';
import { Confined } from './confined.js';
import { locatePrograms, type Programs } from './programs.js';

async function install(signal: AbortSignal): Promise<Programs> {
  const script = fileURLToPath(new URL('set-up.js', import.meta.url));
  await promisify(execFile)(process.execPath, [script], { signal, maxBuffer: Infinity }).catch((error: unknown) => {
    throw new SetupError(String(error).trim().split('\n').slice(-3).join(' '));
  });
  const programs = locatePrograms();
  if (!programs) throw new SetupError('The programs for apps were installed, and then could not be found.');
  return programs;
}

/** Finds or installs the programs, and proves that this machine can confine them. A `SetupError` says why not. */
async function openToolchain(signal: AbortSignal): Promise<Programs> {
  const programs = locatePrograms() ?? (await install(signal));
  const trial = new Confined(programs, { command: ['true'], mounts: [] });
  const [said, code] = await Promise.all([text(trial.stderr), trial.exited, text(trial.stdout)]);
  if (code === 0) return programs;
  throw new SetupError(
    `bubblewrap cannot confine anything on this machine (${said.trim()}). Its operator has to permit user namespaces.`,
  );
}

/** The programs that confine and build. Until they are first asked for, nothing is opened or installed. */
@Injectable()
export class Toolchain implements OnModuleDestroy {
  private readonly stopping = new AbortController();
  private opening: Promise<Programs> | undefined;

  open(): Promise<Programs> {
    return (this.opening ??= openToolchain(this.stopping.signal).catch((error: unknown) => {
      this.opening = undefined;
      throw error instanceof SetupError ? new GivenUp('unavailable', `No code can run here. ${error.message}`) : error;
    }));
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }
}

@Module({ providers: [Toolchain], exports: [Toolchain] })
export class SandboxModule {}
