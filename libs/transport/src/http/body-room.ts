import { Overloaded } from '@remit/database';
import { proofIn } from '@remit/identity';
import { LIMITS } from '@remit/kernel';
import { partyOf } from '@remit/pipeline';
import { Room } from '@remit/platform';
import type { Request, Response } from 'express';

/** Smaller bodies are bounded well enough by the number of calls. */
const SMALL_BYTES = 64 * 1024;

const room = new Room(2 * LIMITS.bodyBytesAtOnce);

/** Counts a large body against its workspace until the response is over, or refuses it. */
export function makeRoomFor(bytes: number, request: Request, response: Response): void {
  const caller = bytes > SMALL_BYTES && !response.closed && proofIn(request);
  if (!caller) return;
  const party = partyOf(caller, request.get('remit-workspace'));
  if (!room.take(party, bytes)) throw new Overloaded('too many large calls under way');
  response.once('close', () => room.giveBack(party, bytes));
}
