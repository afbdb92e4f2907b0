import { EventEmitter } from "node:events";
import { RPC_CODE, RpcError } from "@hooman/core";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { type Link, link, type ServerUnderTest } from "./link.ts";

const messageSchema = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() }).optional(),
});
type Message = z.output<typeof messageSchema>;

/** Handles a server's notification or request. `undefined` means that there is no such method. */
export type Receive = (method: string, params: unknown) => object | undefined;

/** Each fault of a value, as `path: what is wrong`. */
export function faultsOf(error: z.ZodError, root: string): string[] {
  return error.issues.map(({ path, message }) => `${toDotPath([root, ...path])}: ${message}`);
}

/** JSON-RPC from the host's side. It shares no code with the kit's, and notes whatever breaks the rules. */
export class Peer {
  /** What the server sent that the protocol does not allow, each naming the field. */
  readonly faults: string[] = [];
  readonly stderr: string[] = [];
  readonly link: Link;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #responses = new Map<unknown, Message>();
  readonly #receive: Receive;
  readonly #timeoutMs: number;
  #ending: string | undefined;
  #lastId = 0;

  constructor(server: ServerUnderTest, env: Record<string, string>, timeoutMs: number, receive: Receive) {
    this.#receive = receive;
    this.#timeoutMs = timeoutMs;
    this.link = link(server, env, {
      onLine: (line) => this.#read(line),
      onStderr: (line) => this.stderr.push(line),
    });
    void this.link.ended.then((ending) => {
      this.#ending = ending;
      this.#changes.emit("change");
    });
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  send(message: object): void {
    this.link.write(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  async request(method: string, params: object): Promise<unknown> {
    const id = ++this.#lastId;
    this.send({ id, method, params });
    const { result, error } = await this.until(`an answer to ${method}`, () => this.#responses.get(id));
    this.#responses.delete(id);
    if (error) throw new RpcError(error.code, error.message, error.data);
    return result;
  }

  /** Waits until `find` returns something. It is asked again after each message from the server. */
  until<T>(what: string, find: () => T | undefined, timeoutMs = this.#timeoutMs): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const fail = (why: string): void =>
      reject(new Error([`Expected ${what}, but ${why}`, ...this.stderr.slice(-10)].join("\n")));
    const look = (): void => {
      const found = find();
      if (found === undefined && !this.ended) return;
      this.#changes.off("change", look);
      if (found === undefined) fail(`the server ${this.#ending}`);
      else resolve(found);
    };
    const timer = setTimeout(() => fail(`none came within ${timeoutMs / 1000} s`), timeoutMs);
    this.#changes.on("change", look);
    look();
    return promise.finally(() => {
      clearTimeout(timer);
      this.#changes.off("change", look);
    });
  }

  #read(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      this.faults.push(`stdout has a line that is not JSON. Logs belong on stderr: ${line.slice(0, 80)}`);
      return;
    }
    const { data: message, error } = messageSchema.safeParse(json);
    if (!message) this.faults.push(...faultsOf(error, "message"));
    else if (message.method === undefined) this.#responses.set(message.id, message);
    else {
      const result = this.#receive(message.method, message.params);
      const unknown = { code: RPC_CODE.methodNotFound, message: `Method not found: ${message.method}` };
      if (message.id != null) this.send({ id: message.id, ...(result ? { result } : { error: unknown }) });
    }
    this.#changes.emit("change");
  }
}
