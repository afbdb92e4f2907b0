export const DEFAULT_LIMITS = {
  /** For the answer to `initialize`. */
  start: 30_000,
  /** For the same, when npx may have to download the agent first. */
  download: 600_000,
  /** For a session to open, and for each of its settings. */
  open: 30_000,
  /** For a turn to end once it is cancelled. */
  cancel: 4000,
  /** For an agent that says it is retrying its model. After that the turn comes back as `limited`. */
  retry: 45_000,
  /** For a word from an agent that retries its model without saying so, while none of its tools runs. */
  silence: 600_000,
  /** For more from an agent that works with no prompt open, before its text counts as whole. */
  quiet: 2000,
  /** For the same, while one of its tool calls is open. */
  quietInCall: 30_000,
  /** For a session to close. */
  close: 4000,
  /** For other turns to finish in a process that is stuck on a session which is wanted again. */
  handover: 5000,
  /** Before an agent that cannot close sessions, and has none in use, is replaced. */
  idle: 1000,
};

/** How long the supervisor waits, in milliseconds. */
export type Limits = Readonly<typeof DEFAULT_LIMITS>;
