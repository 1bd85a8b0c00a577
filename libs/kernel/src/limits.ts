/** The stated limits. Past one, a call is refused before any work is done. */
export const LIMITS = {
  bodyBytes: 32 * 1024 * 1024,
  jsonDepth: 64,
  perPage: 100,
  exactCount: 10_000,
  recordsPerCall: 10_000,
  filterConditions: 200,
  filterListValues: 10_000,
  dimensionsPerObject: 250,
  objectsPerWorkspace: 1_000,
  waitingCallsPerGrant: 500,
  /** Of one workspace, in one process. */
  callsAtOnce: 1_000,
  streamsPerCaller: 50,
} as const;
