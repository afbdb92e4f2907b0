// `pg` 8 reads every `sslmode` but `disable` as `verify-full`, and even its libpq mode never falls back. So the
// URL's TLS parameters are read here, as https://www.postgresql.org/docs/current/libpq-ssl.html describes them.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import { HoomanError, hasCode, messageOf } from "@hooman/core";

export type Tls = ConnectionOptions | false;

const PARAMETER = /^(?:ssl(?:mode|rootcert|cert|key|crl|password)?|uselibpqcompat)=/;
/** The spellings that only `pg` has. */
const SSL_VALUES: Readonly<Record<string, string>> = {
  true: "verify-full",
  1: "verify-full",
  false: "disable",
  0: "disable",
  "no-verify": "require",
};
const ROOT_ADVICE =
  "Add sslrootcert=FILE to the URL, with the certificate of the authority that signed the server's";

/** The URL without its TLS parameters, and the ways to connect that they allow, in the order to try them. */
export function readTls(url: string, env: NodeJS.ProcessEnv): { url: string; attempts: Tls[] } {
  const [base = "", query = ""] = url.split(/\?(.*)/s);
  const others = query.split("&").filter((pair) => pair !== "" && !PARAMETER.test(pair));
  const given = new URLSearchParams(query);
  const setting = (name: string): string | undefined =>
    given.get(name) || env[`PG${name.toUpperCase()}`] || undefined;
  const file = (name: string, usual: string): Buffer | undefined => {
    const path = join(env.HOME ?? homedir(), ".postgresql", usual);
    return readFile(name, setting(name) ?? (existsSync(path) ? path : undefined));
  };

  const root = setting("sslrootcert");
  const implied =
    SSL_VALUES[given.get("ssl") ?? ""] ?? (root || given.has("sslnegotiation") ? "verify-full" : "prefer");
  const mode = setting("sslmode") ?? implied;
  const secure = (): ConnectionOptions => {
    const ca = root === "system" ? undefined : file("sslrootcert", "root.crt");
    if (mode === "verify-ca" && !ca)
      throw invalid(`sslmode=verify-ca needs a certificate to check against. ${ROOT_ADVICE}`);
    if (root === "system" && mode !== "verify-full")
      throw invalid("sslrootcert=system needs sslmode=verify-full");
    return {
      ca,
      crl: file("sslcrl", "root.crl"),
      cert: file("sslcert", "postgresql.crt"),
      key: file("sslkey", "postgresql.key"),
      passphrase: given.get("sslpassword") ?? undefined,
      rejectUnauthorized: mode === "verify-full" || ca !== undefined,
      ...(mode !== "verify-full" && { checkServerIdentity: () => undefined }),
    };
  };
  return {
    url: others.length > 0 ? `${base}?${others.join("&")}` : base,
    attempts: attemptsFor(mode, secure),
  };
}

function attemptsFor(mode: string, secure: () => ConnectionOptions): Tls[] {
  if (mode === "disable") return [false];
  if (mode === "allow") return [false, secure()];
  if (mode === "prefer") return [secure(), false];
  if (["require", "no-verify", "verify-ca", "verify-full"].includes(mode)) return [secure()];
  throw invalid("sslmode must be disable, allow, prefer, require, verify-ca or verify-full");
}

/** Whether the server turned down this way to connect, and so may take the other. 28000 comes from pg_hba.conf. */
export function isTlsRefusal(error: unknown): boolean {
  return hasCode(error, "28000") || /\b(?:SSL|TLS)\b|certificate/.test(messageOf(error));
}

/** What to change in the URL, if the error is about TLS. */
export function tlsAdvice(error: unknown): string | undefined {
  if (hasCode(error, "ERR_TLS_CERT_ALTNAME_INVALID"))
    return "Use the host name in the certificate, or sslmode=verify-ca with sslrootcert=FILE";
  if (/self-signed|issuer certificate|first certificate|certificate signature/.test(messageOf(error)))
    return ROOT_ADVICE;
  return undefined;
}

function readFile(name: string, path: string | undefined): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    throw invalid(`its ${name} cannot be read (${messageOf(error)})`);
  }
}

function invalid(problem: string): HoomanError {
  return new HoomanError("store_invalid_url", `The store's URL cannot be used: ${problem}.`);
}
