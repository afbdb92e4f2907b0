// This file is also the script of its thread, which keeps working when the package is bundled. It imports none of
// our packages, so that it runs from source too.

import { parentPort, workerData } from "node:worker_threads";
import { runInWorker } from "./worker.ts";

const MAX_CHARACTERS = 5_000_000;

export interface PdfText {
  readonly pages: number;
  readonly text: string;
}

export function readInWorker(pdf: Uint8Array, signal: AbortSignal): Promise<PdfText> {
  return runInWorker({ script: import.meta.url, workerData: { pdf }, subject: "The PDF" }, signal);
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
  // A rejection reaches `runInWorker` as the worker's error.
  void extract(workerData.pdf).then((text) => parentPort?.postMessage(text));
}
