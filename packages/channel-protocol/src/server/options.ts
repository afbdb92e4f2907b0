import type { Environment } from "./environment.ts";
import type { Stdio } from "./host/connection.ts";
import type { AdmissionOptions } from "./inbound/admission.ts";
import type { Chat } from "./outbound/chat.ts";

export interface ChannelOptions<C = Chat> {
  /** The server's name, and the `source` of its events. */
  readonly name: string;
  readonly version?: string;
  readonly env: Environment;
  /** The default is the process's own stdin and stdout. */
  readonly stdio?: Stdio;
  /** What the agent should know about this channel and its tools. */
  readonly instructions?: string;
  /** How to speak on the platform. A channel without it only listens. */
  readonly chat?: C;
  /** Who is heard. Without it everybody is, and tools reach every chat. */
  readonly admission?: AdmissionOptions;
  /** With false it has no events, and introduces itself as an ordinary tool server. */
  readonly pushes?: boolean;
  /** Tool calls are to say who calls and where to report back. */
  readonly returns?: boolean;
  /** The clock that the `sentAt` of messages goes by, such as a `PlatformClock`. The default is our own. */
  readonly clock?: { now(): number };
  /** Kept out of errors, results and logs, as is every variable that is named like a secret. */
  readonly secrets?: readonly string[];
}
