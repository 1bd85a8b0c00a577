/** The stated limits. Past one, a call is refused before any work is done. */
export const LIMITS = {
  bodyBytes: 32 * 1024 * 1024,
  /** Of one workspace's calls under way in one process. */
  bodyBytesAtOnce: 128 * 1024 * 1024,
  jsonDepth: 64,
  perPage: 100,
  exactCount: 10_000,
  recordsPerCall: 10_000,
  filterConditions: 200,
  filterListValues: 10_000,
  dimensionsPerObject: 250,
  objectsPerWorkspace: 1_000,
  waitingCallsPerGrant: 500,
  streamsPerCaller: 50,
} as const;
