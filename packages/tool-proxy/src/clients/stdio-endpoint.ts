import { RPC_CODE, RpcError } from "@hooman/core";
import { splitLines, writeLines } from "@hooman/subprocess";
import type { Pipes } from "../options.ts";
import { encodeError, TOO_LARGE } from "../protocol/json-rpc.ts";
import type { Responder } from "./incoming-request.ts";
import { decode, type Session } from "./session.ts";

/** How long open requests may still take once the input has ended, as after `echo ... | server`. */
const GRACE_MS = 2000;

/** MCP's stdio transport. Calls `close` when the client has gone, and resolves once the session is closed. */
export async function servePipes(
  session: Session,
  { input, output }: Pipes,
  close: () => void,
): Promise<void> {
  const writer = writeLines(output);
  let grace: NodeJS.Timeout | undefined;
  const closeIfDone = (): void => {
    const busy = [...session.requests].some(({ method }) => method !== "subscriptions/listen");
    if (!busy) close();
  };
  const responder = (): Responder => ({
    send: writer.write,
    keepAlive() {},
    end(json) {
      if (json !== undefined) writer.write(json);
      if (grace) queueMicrotask(closeIfDone);
    },
  });
  const lines = splitLines({
    onLine(line) {
      const answer = responder();
      const message = decode(line, answer);
      if (message !== undefined) session.receive(message, answer);
    },
    onOversize: () => writer.write(encodeError(null, new RpcError(RPC_CODE.invalidRequest, TOO_LARGE))),
  });
  const onEnd = (): void => {
    lines.end();
    grace = setTimeout(close, GRACE_MS);
    closeIfDone();
  };

  // Only a client that has shaken hands expects notifications that it has not asked for.
  session.attach({
    ...responder(),
    send: (json) => session.capabilities !== undefined && writer.write(json),
  });
  output.on("error", close);
  input.on("data", lines.push).on("end", onEnd).on("error", close);
  await new Promise((resolve) => session.signal.addEventListener("abort", resolve));
  input.off("data", lines.push).off("end", onEnd).pause();
  clearTimeout(grace);
  writer.flush();
}
