import type { FakeHost } from "../src/testing/index.ts";

/** A member who asks in `session` of the server that is called. Spread more fields over it. */
export const member = (user: string, session: string, more: object = {}) => ({
  id: `here:${user}`,
  operator: false,
  origin: { user, session },
  ...more,
});
/** A member who asks on another platform, where they have the id `user`. */
export const outsider = (user: string) => ({ id: `elsewhere:${user}`, operator: false, private: true });
export const ALERT = { id: "webhook", operator: false, automated: true };
export const TERMINAL = { id: "local:ann", operator: true, private: true };

/** Calls tools as `caller`. A result is parsed, and an error is thrown. */
export function callAs(host: FakeHost, caller?: object) {
  return async (name: string, input: object = {}) => {
    const { text, isError } = await host.callTool(name, input, caller && { "hooman/caller": caller });
    if (isError) throw new Error(text);
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  };
}
