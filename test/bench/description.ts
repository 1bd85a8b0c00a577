const NOUNS = (
  'account address agreement alert asset badge batch booking budget campaign card carrier claim comment company ' +
  'contact contract coupon customer delivery device discount document employee event expense file folder invoice issue ' +
  'lead ledger license message note order payment payout plan policy price product project quote refund report'
).split(' ');

/** An OpenAPI description with five operations for each pair of nouns. */
export function descriptionOf(operations: number): object {
  const pairs = NOUNS.flatMap((owner) => NOUNS.map((thing) => [owner, thing] as const)).slice(0, operations / 5);
  const paths = pairs.flatMap(([owner, thing]): [string, object][] => {
    const does = (verb: string): object => ({
      operationId: `${verb}_${owner}_${thing}`,
      description: `Use this to ${verb} the ${thing} that belongs to one ${owner} of your account, and get it back.`,
    });
    return [
      [`/${owner}s/{owner}/${thing}s`, { get: does('list'), post: does('create') }],
      [`/${owner}s/{owner}/${thing}s/{id}`, { get: does('get'), put: does('update'), delete: does('delete') }],
    ];
  });
  return { openapi: '3.1.0', paths: Object.fromEntries(paths) };
}
