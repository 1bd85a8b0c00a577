import type { Written } from '@remit/database';
import { Refusal, Tool } from '@remit/kernel';
import { NestedCalls, originOf, Outside, planned, type Call, type Handler, type Performance } from '@remit/pipeline';
import { runConfined, SANDBOX_LIMITS, Toolchain } from '@remit/sandbox';
import { ScriptCalls } from './script-calls.js';
import { RunCode, ScriptResult } from './script.shapes.js';

function checkOutermost({ caller }: Call): void {
  if (caller.nested)
    throw new Refusal('invalid', 'A script, a workflow or an app cannot run a script. Call the tools.');
}

@Tool({
  name: 'code_run',
  summary:
    'Run a TypeScript script that calls your tools and returns only what you need, to filter, join or loop. ' +
    'It reaches nothing else. Each call is governed and applied by itself, and one that is held throws.',
  effect: 'execute',
  level: 'allow',
  permission: 'scripts:run',
  input: RunCode,
  output: ScriptResult,
  refuses: ['sandbox_limit', 'outcome_unknown'],
  whenCut: 'Have the script return less.',
  example: {
    script:
      "const { items } = await tools.record_search({ object: 'invoice' });\n" +
      "return items.filter(({ values }) => values.status === 'open').length;",
  },
})
export class RunCodeTool implements Handler<RunCode, ScriptResult, RunCode> {
  readonly sandboxed = true;

  constructor(
    private readonly toolchain: Toolchain,
    private readonly nested: NestedCalls,
  ) {}

  plan({ script }: RunCode, call: Call): Promise<Written[]> {
    checkOutermost(call);
    return Promise.resolve([planned(call, 'create', 'script run', 'Script', { script })]);
  }

  run(input: RunCode, call: Call): Outside<RunCode> {
    checkOutermost(call);
    return new Outside(input);
  }

  async perform({ script }: RunCode, performance: Performance): Promise<ScriptResult> {
    const { repeated, signal, author } = performance;
    if (repeated) {
      throw new Refusal(
        'outcome_unknown',
        'The server stopped during the script. event_search shows the calls that it made.',
      );
    }
    const ended = new AbortController();
    const patience = { heldMs: 0, execMs: SANDBOX_LIMITS.seconds * 1000, signal: () => ended.signal };
    const calls = new ScriptCalls(script, (tool, params) =>
      this.nested.call(originOf(performance), { tool, params, correlationId: author.correlationId }, patience),
    );
    const { output, stopped } = await runConfined(await this.toolchain.open(), {
      ...{ command: ['bun', '--no-install', '/remit/script.ts'], mounts: [], signal },
      talk: (...line) => calls.talk(...line),
    }).finally(() => {
      ended.abort();
      return calls.close();
    });
    const end = (stopped ? undefined : calls.end) ?? {
      result: null,
      error: 'The script ended before it returned. Its log says if a limit stopped it.',
    };
    return { ...end, calls: calls.made, held: calls.held, log: output };
  }
}
