// Finds the end of a login in what someone pasted, so that it can be kept from the agent and the store.

/** Begins the `state` of each login from a chat. It is known by that in any chat, and also after a restart. */
export const STATE_PREFIX = "hooman-login-";

const PARAMETER = /[?&](state|code|iss|error|error_description)=([^\s&#<>|"'`()[\]]+)/g;
const CODE = /((?:[?&;]|^)code=)[^\s&#<>|"'`()[\]\\]+/gm;
/** One long word with a digit in it, alone or after the command. */
const BARE_CODE = /^\s*(\/login\s+(\S+\s+)?)?(?=\S*\d)[\w.~+/=%-]{16,}\s*$/;

/** The redirect's parameters in a text, however its platform has wrapped, labelled or escaped the address. */
export function redirectIn(text: string): URLSearchParams | undefined {
  if (!text.includes(STATE_PREFIX)) return undefined;
  const found = new Map<string, string>();
  // A link's label may be a shortened copy of its address.
  for (const [, name = "", value = ""] of text
    .replace(/&amp;/g, "&")
    .replaceAll("\\", "")
    .matchAll(PARAMETER))
    if (value.length > (found.get(name)?.length ?? 0)) found.set(name, value);
  if (!found.has("code") && !found.has("error")) return undefined;
  return new URLSearchParams([...found].map((pair) => pair.join("=")).join("&"));
}

/** Whether someone who is in the middle of a login has probably pasted only a part of the address. */
export function looksLikeCode(text: string): boolean {
  return BARE_CODE.test(text) || text.search(CODE) !== -1;
}

/** A value, such as a quoted message, with the code of any login in it masked. */
export function withoutCodes<T>(value: T): T {
  const json = JSON.stringify(value) ?? "";
  return json.includes(STATE_PREFIX) ? JSON.parse(json.replace(CODE, "$1[redacted]")) : value;
}
