import { MAX_LINE_BYTES } from "@hooman/subprocess";
import { ConnectionError } from "../errors.ts";

const NEWLINE = 0x0a;

/** The same response, read only while `gate` is open, and cut off at a message over the limit. */
export function metered(response: Response, gate: () => Promise<void> | undefined): Response {
  if (!response.body) return response;
  const isStream = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
  let messageBytes = 0;
  let lineBytes = 0;

  function count(chunk: Uint8Array): void {
    for (let start = 0; start < chunk.length; ) {
      const newline = isStream ? chunk.indexOf(NEWLINE, start) : -1;
      const end = newline === -1 ? chunk.length : newline;
      lineBytes += end - start;
      messageBytes += end - start;
      if (messageBytes > MAX_LINE_BYTES)
        throw new ConnectionError("sent a message that is over the limit of 32 MiB");
      if (newline === -1) return;
      // An empty line, perhaps with a carriage return, ends an event.
      if (lineBytes <= 1) messageBytes = 0;
      lineBytes = 0;
      start = newline + 1;
    }
  }

  const meter = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, controller): Promise<void> {
      await gate();
      count(chunk);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(meter), response);
}
