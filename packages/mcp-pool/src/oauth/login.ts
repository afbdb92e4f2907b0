import { randomUUID } from "node:crypto";
import { untilAborted } from "../until-aborted.ts";
import { listenForCallback, parametersOf } from "./callback.ts";
import { Flow, type FlowOptions } from "./flow.ts";
import { LoginStore, type LoginTarget, type OpenLogin } from "./login-store.ts";

export { type Callback, listenForCallback, parametersOf } from "./callback.ts";

export interface LoginOptions extends FlowOptions {
  /**
   * Sends the person to `url`. Where their browser cannot reach this machine, hand `accept` the address that it
   * ended on; it returns whether that address belongs to this login.
   */
  visit(url: URL, accept: (address: string) => boolean): void | Promise<void>;
}

/** Runs the OAuth authorization code flow and stores the tokens. A running pool picks them up by itself. */
export function logIn(options: LoginOptions): Promise<void> {
  const { entry, visit, signal = new AbortController().signal } = options;
  const state = randomUUID();
  const { promise: received, resolve } = Promise.withResolvers<URLSearchParams>();
  function accept(address: string): boolean {
    const redirect = parametersOf(address);
    if (redirect.get("state") === state) resolve(redirect);
    return redirect.get("state") === state;
  }
  return Flow.run(options, async (flow) => {
    const callback = await listenForCallback(accept, entry.oauth?.callbackPort);
    try {
      const open = await flow.begin(state, callback.url);
      await visit(new URL(open.url), accept);
      const redirect = await untilAborted(received, signal);
      if (!redirect) throw new Error("it was not finished in time");
      await flow.store.exclusively(() => flow.finish(open, redirect));
    } finally {
      callback.close();
    }
  });
}

/** Starts a login that any process with the same vault can finish, for ten minutes. Nobody must be able to guess `state`. */
export function beginLogin(options: FlowOptions, state: string, redirectUrl: string): Promise<OpenLogin> {
  return Flow.run(options, async (flow) => {
    const open = await flow.begin(state, redirectUrl);
    await flow.store.writeOpen(open);
    return open;
  });
}

/** Ends such a login with the parameters of its redirect, whether or not they lead to tokens. */
export function finishLogin(options: FlowOptions, redirect: URLSearchParams): Promise<void> {
  return Flow.run(options, (flow) =>
    flow.store.exclusively(async () => {
      const open = await flow.store.readOpen();
      if (open?.state !== redirect.get("state")) throw new Error("that login has ended");
      await flow.store.writeOpen(undefined);
      await flow.finish(open, redirect);
    }),
  );
}

/** Forgets a server's tokens. Returns whether there were any. */
export function logOut(target: LoginTarget): Promise<boolean> {
  return new LoginStore(target).erase();
}
