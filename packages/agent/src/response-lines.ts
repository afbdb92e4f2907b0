import { parseExactJson } from "@hooman/core";

/** The lines of a response as they arrive, without their endings. Those that arrive together come as one list. */
export async function* linesOf(response: Response): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => (line.endsWith("\r") ? line.slice(0, -1) : line));
  }
  if (unfinished) yield [unfinished];
}

/** `response` with another body. */
export function withBody({ status, headers }: Response, texts: AsyncIterable<string>): Response {
  return new Response(ReadableStream.from(texts).pipeThrough(new TextEncoderStream()), { status, headers });
}

/**
 * The SDKs read responses with `JSON.parse`, which rounds large integers. This passes each JSON message that
 * may hold one to `rewrite`, which moves the exact value into a string before the SDK sees it.
 */
export function keepIntegers(response: Response, rewrite: (message: unknown) => void): Response {
  function rewritten(line: string): string {
    const start = /^(data: ?)?\{/.exec(line)?.[0].slice(0, -1);
    if (start === undefined || !/\d{16}/.test(line)) return line;
    try {
      const message = parseExactJson(line.slice(start.length));
      rewrite(message);
      return start + JSON.stringify(message);
    } catch {
      // The SDK reports a malformed message better than we could.
      return line;
    }
  }
  async function* texts(): AsyncGenerator<string> {
    for await (const lines of linesOf(response)) yield lines.map((line) => `${rewritten(line)}\n`).join("");
  }
  return response.body ? withBody(response, texts()) : response;
}
