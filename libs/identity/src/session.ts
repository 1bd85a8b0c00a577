import { Refusal } from '@remit/kernel';
import { policyOf, type Caller, type Seat, type SignIn } from './caller.js';

const RECENT_MINUTES = 15;

/** An owner can always get in without the provider, or a broken provider could never be mended. */
const needsSignOn = (seat: Seat): boolean => policyOf(seat).ssoRequired && seat.role !== 'owner';

/** A person as far as this sign-in proves them. A provider's word opens its own workspace and no other. */
export function asSignedIn(caller: Caller, signIn: SignIn): Caller {
  const open = (seat: Seat): boolean =>
    signIn.signedOn.includes(seat.workspace.id) || (signIn.ownsAccount && !needsSignOn(seat));
  const closed = signIn.ownsAccount ? caller.seats.filter((seat) => !open(seat)) : [];
  const session = { ...signIn, awaitingSignOn: closed.map(({ workspace }) => workspace.slug) };
  return { ...caller, seats: caller.seats.filter(open), session };
}

/** Guards what concerns the whole account, which no workspace's provider can speak for. */
export function checkOwnsAccount({ session }: Caller, what: string): void {
  if (session?.ownsAccount) return;
  throw new Refusal('forbidden', `Single sign-on opens one workspace. To ${what}, sign in with an emailed link.`);
}

/** Guards the ways of signing in, so that a cookie that was left lying about cannot change them. */
export function checkRecentSignIn(caller: Caller, what: string): void {
  checkOwnsAccount(caller, what);
  if (Date.now() - Date.parse(caller.session?.since ?? '') < RECENT_MINUTES * 60_000) return;
  throw new Refusal(
    'forbidden',
    `To ${what}, sign out and in again. It takes a sign-in of the last ${RECENT_MINUTES} minutes.`,
  );
}
