import { once } from "node:events";
import { Worker } from "node:worker_threads";

// Anyone can supply a PDF or a web page, and a small one can take minutes or gigabytes to parse.
const MAX_MS = 60_000;
const MAX_MEMORY_MB = 512;

interface Job {
  /** The URL of the module that does the work. */
  readonly script: string;
  readonly workerData: object;
  /** What is read, as the start of a sentence. */
  readonly subject: string;
}

/** One at a time, so that the limit on memory holds for the whole process. */
let queue: Promise<unknown> = Promise.resolve();

/** Runs a script in a thread that is ended if it takes too much time or memory, and gives its first message. */
export function runInWorker<T>(job: Job, signal: AbortSignal): Promise<T> {
  const running = queue.then(() => supervise<T>(job, signal));
  queue = Promise.allSettled([running]);
  return Promise.race([running, once(signal, "abort").then(() => Promise.reject(signal.reason))]);
}

async function supervise<T>({ script, workerData, subject }: Job, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const worker = new Worker(new URL(script), {
    workerData,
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
    throw new Error(`${subject} cannot be read: ${reason.replace(/\.$/, "")}.`, { cause });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}
