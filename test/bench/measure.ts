import { readFileSync } from 'node:fs';
import type { TestWorkspace } from '@remit/testing';
import { CONNECTIONS } from './drivers.js';

/** What each file in suites/ exports as `suite`. It checks every answer, and returns a table of figures. */
export type Suite = (workspace: TestWorkspace) => Promise<Record<string, Record<string, string>>>;

export const SECONDS = Number(process.env.BENCH_SECONDS ?? 5);

export function quantile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)] ?? NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function load(call: () => Promise<unknown>, seconds: number): Promise<number[]> {
  const latencies: number[] = [];
  const end = performance.now() + seconds * 1000;
  const connection = async (): Promise<void> => {
    while (performance.now() < end) latencies.push(await timed(call));
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return latencies;
}

/** Calls a second and the 99th percentile with every connection busy, after a warm-up. */
export async function underLoad(call: () => Promise<unknown>): Promise<{ rate: number; p99: number }> {
  await load(call, SECONDS / 2);
  const began = performance.now();
  const latencies = await load(call, SECONDS);
  const rate = latencies.length / ((performance.now() - began) / 1000);
  return { rate, p99: quantile(latencies, 0.99) };
}

export async function throughput(call: () => Promise<unknown>): Promise<string> {
  const { rate, p99 } = await underLoad(call);
  return `${rate.toFixed(0)}/s, p99 ${p99.toFixed(0)} ms`;
}

/** The median time of a call that is made alone. */
export async function latency(call: () => Promise<unknown>, times = 15): Promise<string> {
  const samples: number[] = [];
  while (samples.length < times) samples.push(await timed(call));
  return `${quantile(samples, 0.5).toFixed(1)} ms`;
}

export function residentMemory(pid: number | undefined, measure: 'VmRSS' | 'VmHWM' = 'VmRSS'): string {
  const kilobytes = new RegExp(`${measure}:\\s+(\\d+)`).exec(readFileSync(`/proc/${String(pid)}/status`, 'utf8'))?.[1];
  return `${(Number(kilobytes) / 1024).toFixed(0)} MB`;
}
