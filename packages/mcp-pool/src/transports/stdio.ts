import { baseEnvironment, describeExit, MAX_LINE_BYTES, spawnChild } from "@hooman/subprocess";
import type { LocalEntry } from "../entry.ts";
import { ConnectionError } from "../errors.ts";
import type { PoolOptions } from "../options.ts";
import type { Outgoing, Transport, TransportListener } from "./transport.ts";

const NAMES_AN_ERROR = /^\S.*(error|exception)|^(error|fatal)/i;

export function openStdio(
  entry: LocalEntry,
  { env, owner }: PoolOptions,
  listener: TransportListener,
  onStderr: (line: string) => void,
): Transport {
  let isStarting = true;
  /** The line of stderr most likely to say why a start failed. Runtimes end on a stack or their version. */
  let likelyCause = "";

  const child = spawnChild(
    { ...entry, env: { ...baseEnvironment(env), ...entry.env } },
    {
      owner,
      onLine: (line) => listener.receive(line),
      onOversize: ({ head, tail }) => listener.skip("is over the limit of 32 MiB", head, tail),
      onStderr(line: string): void {
        if (isStarting && (NAMES_AN_ERROR.test(line) || !NAMES_AN_ERROR.test(likelyCause)))
          likelyCause = line;
        onStderr(line);
      },
    },
  );
  void child.exited.then((exit) => {
    listener.end(
      new ConnectionError(describeExit(exit) + (isStarting && likelyCause ? `: ${likelyCause}` : "")),
    );
  });

  return {
    send(message: Outgoing): void {
      const line = JSON.stringify(message);
      // Many servers drop the whole connection over a long line. A character takes three bytes at most.
      if (line.length > MAX_LINE_BYTES / 3 && Buffer.byteLength(line) > MAX_LINE_BYTES) {
        throw new RangeError("it is over the limit of 32 MiB");
      }
      child.write(line);
      // An agent stands still until this is answered.
      if (message.method === "tools/call") child.flush();
    },
    agreed(): void {
      isStarting = false;
    },
    pause: child.pause,
    close: () => child.stop(),
  };
}
