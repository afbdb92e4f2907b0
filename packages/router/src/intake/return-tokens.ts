import { createHash } from "node:crypto";
import type { Origin, Records, RecordsPage } from "@hooman/core";
import type { Store } from "../store/store.ts";

/** Where the work that a person scheduled on `server` reports back. */
export interface ReturnAddress {
  readonly server: string;
  readonly origin: Origin;
  readonly private: boolean;
  readonly takesReplies: boolean;
}

/** The tokens under which a server may send events that run as the person who called it. */
export class ReturnTokens {
  readonly #records: Records;

  constructor(store: Pick<Store, "records">) {
    this.#records = store.records("returns");
  }

  /** The same caller gets the same token. It needs no secrecy, since only `server` can use it. */
  static of({ server, origin, private: isPrivate, takesReplies }: ReturnAddress): string {
    const address = JSON.stringify({ server, origin, private: isPrivate, takesReplies });
    return createHash("sha256").update(address).digest("hex").slice(0, 32);
  }

  /** Puts the token of a turn's chat in force. */
  async issue(server: string, chat: Omit<ReturnAddress, "server">): Promise<string> {
    const { origin, private: isPrivate, takesReplies } = chat;
    const address: ReturnAddress = { server, origin, private: isPrivate, takesReplies };
    const token = ReturnTokens.of(address);
    await this.#records.write({ [token]: address });
    return token;
  }

  async find(token: string): Promise<ReturnAddress | undefined> {
    return (await this.#records.get(token)) as ReturnAddress | undefined;
  }

  async list(page?: RecordsPage): Promise<[token: string, address: ReturnAddress][]> {
    return (await this.#records.list("", page)) as [string, ReturnAddress][];
  }

  /** Whether there was such a token. Events that carry it are rejected from now on. */
  async revoke(token: string): Promise<boolean> {
    if (!(await this.find(token))) return false;
    await this.#records.write({ [token]: null });
    return true;
  }
}
