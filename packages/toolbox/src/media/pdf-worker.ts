import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";

/*
 * Anyone can send a PDF, and a small one can take minutes or gigabytes to unpack. So it is read in a thread that
 * can be ended. This file is also that thread's script, which keeps working when the package is bundled. It
 * imports none of our packages, so that it also runs from source.
 */
const MAX_MS = 60_000;
const MAX_MEMORY_MB = 512;
const MAX_CHARACTERS = 5_000_000;

export interface PdfText {
  readonly pages: number;
  readonly text: string;
}

/** One at a time, so that the limit on memory holds for the whole process. */
let queue: Promise<unknown> = Promise.resolve();

export function readInWorker(bytes: Uint8Array, signal: AbortSignal): Promise<PdfText> {
  const reading = queue.then(() => supervise(bytes, signal));
  queue = Promise.allSettled([reading]);
  return Promise.race([reading, once(signal, "abort").then(() => Promise.reject(signal.reason))]);
}

async function supervise(pdf: Uint8Array, signal: AbortSignal): Promise<PdfText> {
  signal.throwIfAborted();
  const worker = new Worker(new URL(import.meta.url), {
    workerData: { pdf },
    resourceLimits: { maxOldGenerationSizeMb: MAX_MEMORY_MB },
    // PDF.js prints warnings, and this process's stdout may carry a protocol.
    stdout: true,
    stderr: true,
  });
  const limit = new AbortController();
  const started = { at: performance.now(), memory: process.memoryUsage.rss() };
  // `resourceLimits` does not count buffers, which is where unpacked streams go.
  const watch = setInterval(() => {
    const grown = (process.memoryUsage.rss() - started.memory) / 2 ** 20;
    if (grown > 2 * MAX_MEMORY_MB || performance.now() - started.at > MAX_MS) limit.abort();
  }, 100);
  try {
    const [answer] = await once(worker, "message", { signal: AbortSignal.any([signal, limit.signal]) });
    return answer;
  } catch (cause) {
    signal.throwIfAborted();
    const reason = limit.signal.aborted ? "it takes too much time or memory" : (cause as Error).message;
    throw new Error(`The PDF cannot be read: ${reason.replace(/\.$/, "")}.`, { cause });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}

async function extract(data: Uint8Array): Promise<PdfText> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(data, { verbosity: 0 }).catch((error: Error) => {
    throw new Error(error.name === "PasswordException" ? "it needs a password" : error.message);
  });
  let text = "";
  for (let page = 1; page <= pdf.numPages; page++) {
    if (text.length > MAX_CHARACTERS) {
      text += `[Pages ${page} to ${pdf.numPages} are left out, because the document is too long]\n`;
      break;
    }
    const words = (await extractText(pdf, { pages: [page] })).text.join("").trim();
    text += `[Page ${page}]\n${words || "[No text could be extracted. The page may be a scan]"}\n`;
  }
  return { pages: pdf.numPages, text };
}

if (workerData?.pdf instanceof Uint8Array) {
  // A rejection reaches `supervise` as the worker's error.
  void extract(workerData.pdf).then((text) => parentPort?.postMessage(text));
}
