import type { Snapshot } from "@hooman/dashboard/model";
import { useDocumentVisibility } from "@mantine/hooks";
import { createContext, useEffect, useState } from "react";
import { post, Refusal } from "./client.ts";

const RECONNECT_MS = 1000;

export interface Live {
  readonly snapshot?: Snapshot;
  /** Why no snapshots come. */
  readonly trouble?: Refusal;
}

/** The latest snapshot, and the way to have the next ones include a conversation's running turn. */
export const LiveContext = createContext<Live & { follow(conversation: string | undefined): void }>({
  follow() {},
});

/** A browser opens six connections to a host, so a tab has one stream, and only while it is in view. */
export function useSnapshots(follow: string | undefined): Live {
  const [live, setLive] = useState<Live>({});
  const visibility = useDocumentVisibility();
  useEffect(() => {
    if (visibility === "hidden") return undefined;
    const left = new AbortController();
    void keepWatching(follow, setLive, left.signal);
    return () => left.abort();
  }, [follow, visibility]);
  return live;
}

async function keepWatching(
  follow: string | undefined,
  report: (live: Live) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const line of linesOf(await post("watch", { follow }, signal)))
        report({ snapshot: JSON.parse(line) });
    } catch (error) {
      // A stream that breaks says nothing of why. The next attempt does.
      if (error instanceof Refusal && !signal.aborted) report({ trouble: error });
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (begun + read.value).split("\n");
    begun = lines.pop() ?? "";
    yield* lines;
  }
}
