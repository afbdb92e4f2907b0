import { messageOf } from "@hooman/core";
import { createDispatcher } from "@hooman/network";
import { connectOut } from "@hooman/network/egress";

const MAX_MIB = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = { accept: "text/markdown, text/html;q=0.9, */*;q=0.8", "user-agent": "Hooman" };

export interface WebOptions {
  /** For its proxy variables. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The loopback and private hosts that may be reached, each as `host` or `host:port`. */
  readonly privateHosts?: readonly string[];
  /** How long one request may take. 30 s by default. */
  readonly timeoutMs?: number;
}

export interface Download {
  readonly status: number;
  readonly contentType: string;
  readonly bytes: Buffer;
}

/** One GET, with no cookies and no login. A redirect is returned and not followed. */
export async function download(
  url: URL,
  { env, privateHosts = [], timeoutMs = 30_000 }: WebOptions,
  cancelled: AbortSignal,
): Promise<Download | { readonly location: string }> {
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(timeoutMs)]);
  const rules = {
    hosts: privateHosts,
    env,
    // The call itself has been decided already.
    permit: async () => true,
    privateHint: `An operator can add "agent:fetch(${url.host})" to permissions.allow.`,
  };
  const dispatcher = await createDispatcher(env, {}, (target) => connectOut(rules, target, signal));
  try {
    const init = { dispatcher, headers: HEADERS, redirect: "manual", signal };
    const { status, headers, body } = await fetch(url, init as RequestInit);
    const location = headers.get("location");
    if (location && REDIRECTS.includes(status)) return { location };
    return { status, contentType: headers.get("content-type") ?? "", bytes: await readLimited(body ?? []) };
  } catch (error) {
    cancelled.throwIfAborted();
    const reason = signal.aborted
      ? `It took more than ${timeoutMs / 1000} s.`
      : messageOf((error as Error).cause ?? error) || "It cannot be reached.";
    throw new Error(`${url.host} was not fetched. ${reason}`);
  } finally {
    await dispatcher.destroy();
  }
}

/** The limit counts what has been unpacked, since a small download can hold gigabytes. */
async function readLimited(body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MIB * 2 ** 20) throw new Error(`It is over ${MAX_MIB} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
