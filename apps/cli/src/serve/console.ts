import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serveConsole } from "@hooman/console";
import { hasCode } from "@hooman/core";
import type { Finding } from "@hooman/daemon/checks";
import { daemonApi } from "../api.ts";
import { remark } from "../output/fit.ts";
import { thisProgram } from "../program.ts";
import { openBrowser } from "./open-browser.ts";

type Argv = Readonly<Record<string, unknown>>;

/** Serves the console until it is told to stop. Each address has a line of standard output to itself. */
export async function runConsole(argv: Argv): Promise<void> {
  // The build puts them beside the bundle.
  const pages = join(import.meta.dirname, "console");
  if (!existsSync(join(pages, "index.html")))
    throw new Error("The console's pages are missing. Run `pnpm build`, and start the built `hooman`.");
  const stopped = Promise.withResolvers();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stopped.resolve);

  const server = await serveConsole({
    api: daemonApi(),
    diagnose: () => diagnose(argv),
    pages,
    port: portIn(argv),
    origin: originIn(argv),
    onSignIn(next) {
      remark("A browser has signed in. This address is for the next one:");
      console.log(next);
    },
  }).catch((error: unknown) => {
    throw hasCode(error, "EADDRINUSE")
      ? new Error(`Port ${argv.port} is in use. Give another with --port.`)
      : error;
  });
  remark("The console is running until Ctrl-C. This address works once, and gives an operator's power:");
  console.log(server.address);
  const cleanUp = argv.browser ? openPrivately(server.address) : undefined;
  await stopped.promise;
  cleanUp?.();
  await server.close();
}

function portIn({ port }: Argv): number | undefined {
  if (
    port === undefined ||
    (typeof port === "number" && Number.isInteger(port) && port >= 0 && port < 65_536)
  )
    return port;
  throw new Error("--port takes a number up to 65535.");
}

function originIn({ origin }: Argv): URL | undefined {
  if (origin === undefined) return undefined;
  const url = URL.parse(String(origin));
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Error("--origin takes an address without a path, such as https://box.example.ts.net.");
}

/** Every user of the machine can read a browser's arguments, so the secret goes through a private file. */
function openPrivately(address: string): () => void {
  const folder = mkdtempSync(join(tmpdir(), "hooman-console-"));
  const file = join(folder, "open.html");
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${address}">`);
  openBrowser(pathToFileURL(file));
  return () => rmSync(folder, { recursive: true, force: true });
}

/** In a process of its own, because it starts the agents and sets up the network. */
function diagnose({ config }: Argv): Promise<Finding[]> {
  const { command, args } = thisProgram();
  const flags = typeof config === "string" ? ["--config", config] : [];
  return new Promise<string>((resolve, reject) =>
    // It also exits with 1 when it has found a problem.
    execFile(command, [...args, "doctor", "--json", ...flags], (error, output) =>
      output ? resolve(output) : reject(error),
    ),
  ).then((output) => JSON.parse(output).findings);
}
