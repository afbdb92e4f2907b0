import { quoteInexactNumbers } from "@hooman/core";
import { MAX_LINE_BYTES } from "@hooman/subprocess";
import { ConnectionError } from "../errors.ts";

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** The SDK's transports use `JSON.parse`, so a number that it would round passes them as a string with this mark. */
const NUMBER_MARK = `number-${crypto.randomUUID()}:`;
const MARKED_NUMBER = new RegExp(`"${NUMBER_MARK}([^"]+)"`, "g");

/** Undoes the marks of {@link metered} in a message that the SDK has parsed and that is JSON again. */
export function restoreNumbers(json: string): string {
  return json.includes(NUMBER_MARK) ? json.replace(MARKED_NUMBER, "$1") : json;
}

/** The same response, read only while `gate` is open, cut off at a message over the limit, and with its numbers marked. */
export function metered(response: Response, gate: () => Promise<void> | undefined): Response {
  if (!response.body) return response;
  const isStream = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
  let messageBytes = 0;
  let lineBytes = 0;
  /** The part of a line, or of a JSON body, whose end has not come yet. */
  let held: Uint8Array[] = [];

  function count(chunk: Uint8Array): void {
    for (let start = 0; start < chunk.length; ) {
      const newline = isStream ? chunk.indexOf(LINE_FEED, start) : -1;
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

  function release(controller: TransformStreamDefaultController<Uint8Array>): void {
    const bytes = Buffer.concat(held);
    held = [];
    // Latin-1 maps bytes to characters one to one, and the syntax of JSON is all ASCII.
    const text = bytes.toString("latin1");
    const marked = isStream ? text.replace(/^data:.*/gm, markNumbers) : markNumbers(text);
    controller.enqueue(marked.length === text.length ? bytes : Buffer.from(marked, "latin1"));
  }

  const meter = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, controller): Promise<void> {
      await gate();
      count(chunk);
      const end = isStream
        ? Math.max(chunk.lastIndexOf(LINE_FEED), chunk.lastIndexOf(CARRIAGE_RETURN)) + 1
        : 0;
      if (end > 0) {
        held.push(chunk.subarray(0, end));
        release(controller);
      }
      held.push(chunk.subarray(end));
    },
    flush: release,
  });
  return new Response(response.body.pipeThrough(meter), response);
}

function markNumbers(json: string): string {
  // The `endpoint` event of the SSE transport holds an address, whose session id may be all digits.
  if (/^data: ?(\/|\?|https?:|[\w.-]+[/?])/.test(json)) return json;
  try {
    return quoteInexactNumbers(json, NUMBER_MARK);
  } catch {
    return json; // It is nested too deeply, which is reported once it is known which request it answers.
  }
}
