import { createInterface, type Interface } from "node:readline";
import { printable } from "@hooman/control/printable";
import { nearestName } from "@hooman/core";
import { type LoginOptions, logIn, logOut } from "@hooman/mcp-pool/login";
import type { Arguments } from "yargs";
import { readConfig } from "../home.ts";
import { openBrowser } from "./open-browser.ts";

const PATIENCE_MS = 10 * 60_000;

export async function runLogin(argv: Arguments): Promise<void> {
  const target = await findTarget(argv);
  let pasted: Interface | undefined;

  function visit(url: URL, accept: (address: string) => boolean): void {
    console.log(`Log in to "${target.name}" at this address:\n\n${url.href}\n`);
    console.log("If the browser is on another machine, paste here the localhost address that it ends on.");
    if (argv.browser && process.stdout.isTTY) openBrowser(url);
    pasted = createInterface({ input: process.stdin }).on("line", (line) => {
      if (line.trim() && !accept(line)) console.log("That address is not from this login. Paste all of it.");
    });
  }

  try {
    await logIn({ ...target, visit, signal: AbortSignal.timeout(PATIENCE_MS) });
  } catch (error) {
    // The message may quote the authorization server.
    throw new Error(printable((error as Error).message));
  } finally {
    pasted?.close();
  }
  console.log(`Logged in to "${target.name}". A running daemon connects by itself.`);
}

export async function runLogout(argv: Arguments): Promise<void> {
  const target = await findTarget(argv);
  console.log(
    (await logOut(target)) ? `Logged out of "${target.name}".` : `Not logged in to "${target.name}".`,
  );
}

async function findTarget(argv: Arguments): Promise<Omit<LoginOptions, "visit">> {
  const name = String(argv.name);
  const { servers, disabledServers, paths, environment } = await readConfig(argv, {
    needs: [`servers.${name}`],
  });
  const entry = Object.hasOwn(servers, name) ? servers[name] : undefined;
  if (disabledServers.includes(name))
    throw new Error(`"${name}" is disabled. Remove its "disabled" key first.`);
  if (!entry) {
    const nearest = nearestName(name, Object.keys(servers));
    throw new Error(
      `No server is called "${name}". ${nearest ? `Did you mean "${nearest}"?` : `Add it to ${paths.mcp}.`}`,
    );
  }
  if (!("url" in entry))
    throw new Error(`"${name}" runs on this machine. Only a server with a "url" has a login.`);
  if (entry.oauth?.per === "user")
    throw new Error(
      `Each person has their own login to "${name}". Send /login or /logout in a private chat, or in \`hooman chat\`.`,
    );
  return { name, entry, env: environment, stateDirectory: paths.servers };
}
