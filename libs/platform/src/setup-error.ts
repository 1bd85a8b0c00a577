/** A fault in the machine or the settings. The command prints its message, which says what to do, and no stack. */
export class SetupError extends Error {}
