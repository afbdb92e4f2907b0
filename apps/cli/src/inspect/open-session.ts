import { spawn } from "node:child_process";
import { once } from "node:events";
import { HoomanError, hasCode, messageOf } from "@hooman/core";
import type { StoreApi } from "@hooman/daemon";

/** Runs the agent's own program on a conversation's session, and gives the session back when that ends. */
export async function open(api: StoreApi, flags: { readonly conversation: string }): Promise<void> {
  const loan = { conversation: flags.conversation, loan: crypto.randomUUID() };
  const { command, args, cwd, renewInMs } = await api.call("conversations.lend", loan);
  const renew = (): Promise<unknown> =>
    api.call("conversations.lend", loan).catch((error) => {
      console.error(`The chat may get this session back early: ${messageOf(error)}`);
    });
  let renewal: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    renewal = renew();
  }, renewInMs);
  // Ctrl-C is for the program, which shares this terminal.
  const ignore = (): void => {};
  process.on("SIGINT", ignore);
  try {
    const [code] = await once(spawn(command, args, { cwd, stdio: "inherit" }), "exit");
    process.exitCode = code ?? 1;
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    throw new HoomanError(
      "not_found",
      `\`${command}\` is not on the PATH, or ${cwd} is gone. Install it, or use \`hooman chat --join\`.`,
    );
  } finally {
    clearInterval(timer);
    process.off("SIGINT", ignore);
    await renewal;
    await api.call("conversations.takeBack", loan);
  }
}
