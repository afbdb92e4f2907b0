import { randomUUID } from "node:crypto";
import { type CallerContext, Session, type SessionHost } from "./session.ts";

/** How many MCP sessions of one entry keep their state while they are idle. */
const MAX_SESSIONS = 32;

/** Everything behind one token or pipe: a caller, and the MCP sessions that its clients have started. */
export class Entry {
  readonly caller: CallerContext;
  readonly token: string = randomUUID();
  readonly sessions = new Map<string, Session>();
  /** A client has connected with its token. */
  used = false;
  readonly #host: SessionHost;

  constructor(caller: CallerContext, host: SessionHost) {
    this.caller = caller;
    this.#host = host;
  }

  /**
   * The session with this id; clients without one share the empty id. Any id is good, because the
   * token alone says who calls, and Gemini CLI 0.72 and Qwen Code 0.24 never recover from a 404.
   */
  session(id = ""): Session {
    let session = this.sessions.get(id);
    if (session === undefined) {
      if (this.sessions.size >= MAX_SESSIONS) this.#forgetOldestIdle();
      this.used = true;
      session = new Session(this.caller, this.#host);
      this.sessions.set(id, session);
    }
    return session;
  }

  endSession(id = ""): void {
    this.sessions.get(id)?.close();
    this.sessions.delete(id);
  }

  close(): void {
    for (const id of this.sessions.keys()) this.endSession(id);
  }

  #forgetOldestIdle(): void {
    const oldest = [...this.sessions].find(([, session]) => session.idle);
    if (oldest) this.endSession(oldest[0]);
  }
}
