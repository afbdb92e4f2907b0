import { configureNetwork } from "@hooman/network";
import { type Environment, redactor } from "./environment.ts";
import { describeError } from "./errors.ts";
import type { Stdio } from "./host/connection.ts";

/** What a channel's package exports. It resolves when the host has gone. */
export type Serve = (env: Environment, stdio?: Stdio) => Promise<void>;

/**
 * Makes a channel the whole of this process: the body of a `bin`, and the only part of the kit that ends a
 * process. `--no-channels` stands for `HOOMAN_LISTEN=0`.
 */
export async function runProgram(serve: Serve): Promise<never> {
  const env = process.argv.includes("--no-channels") ? { ...process.env, HOOMAN_LISTEN: "0" } : process.env;
  try {
    await configureNetwork(env);
    await serve(env);
  } catch (error) {
    console.error(redactor(env, [])(describeError(error)));
    process.exitCode = 1;
  }
  // A platform's SDK may still hold a socket or a timer.
  process.exit();
}
