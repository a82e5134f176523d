export const exitCodes = { noFailure: 0, failure: 1, couldNotRun: 2 } as const;
