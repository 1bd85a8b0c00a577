import { Injectable } from '@nestjs/common';
import { Signals, type Signal } from '@remit/database';
import { Authenticator, type Authenticated, type Caller } from '@remit/identity';
import { LIMITS, Refusal } from '@remit/kernel';
import type { Response } from 'express';

/** A credential can expire without any signal. */
const RECHECK_MS = 30_000;

export interface Stream {
  /** Hears of each commit that may matter to the caller, who has just been checked again. */
  readonly onSignal: (signal: Signal, caller: Caller) => void;
  readonly end: () => void;
}

function matters({ topic, workspace, person, id }: Signal, caller: Caller): boolean {
  if (topic === 'missed') return true;
  if (topic === 'subscription') return id === caller.grant?.id;
  if (topic === 'access' && person) return person === caller.person.id;
  return caller.seats.some((seat) => seat.workspace.id === workspace);
}

/** The open streams. Each hears only of its caller's workspaces, and ends when its credential does. */
@Injectable()
export class Streams {
  private readonly open = new Map<string, Set<Stream>>();

  constructor(
    private readonly signals: Signals,
    private readonly authenticator: Authenticator,
  ) {}

  attach(first: Authenticated, response: Response, stream: Stream): void {
    const { credential } = first;
    const siblings = this.open.get(credential) ?? new Set();
    if (siblings.size >= LIMITS.streamsPerCaller) {
      throw new Refusal('rate_limited', `You have ${siblings.size} streams open already. Close one.`);
    }
    if (response.closed) return stream.end();
    this.open.set(credential, siblings.add(stream));

    let caller = first;
    const recheck = (signal?: Signal): void => {
      this.authenticator.byCredential(credential).then(
        (current) => {
          if (!current) return stream.end();
          caller = current;
          if (signal) stream.onSignal(signal, caller);
        },
        // While the database is away nothing can change. A `missed` signal follows its return.
        () => undefined,
      );
    };
    const unsubscribe = this.signals.subscribe((signal) => {
      if (matters(signal, caller)) recheck(signal);
    });
    const timer = setInterval(recheck, RECHECK_MS);
    response.once('close', () => {
      unsubscribe();
      clearInterval(timer);
      siblings.delete(stream);
      if (siblings.size === 0) this.open.delete(credential);
    });
  }

  endAll(): void {
    for (const siblings of this.open.values()) for (const stream of siblings) stream.end();
  }
}
