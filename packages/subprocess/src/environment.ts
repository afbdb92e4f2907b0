/** Starts the name of the variable that marks each process of a tree. Nested trees carry one each. */
export const MARK_PREFIX = "HOOMAN_TREE_";

const INHERITED = [
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM)$/,
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ)$/,
  /^(TMPDIR|TMP|TEMP|XDG_[A-Z_]+)$/,
  /^((HTTPS?|ALL|NO)_PROXY|NODE_USE_ENV_PROXY)$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|(REQUESTS|CURL)_CA_BUNDLE)$/,
  new RegExp(`^${MARK_PREFIX}`),
];

/**
 * The part of `env` that any child needs: path, home, locale, time zone, temp, XDG, proxy and CA settings.
 * Everything else, tokens above all, stays behind.
 */
export function baseEnvironment(env: Readonly<Record<string, string | undefined>>): Record<string, string> {
  const base: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && INHERITED.some((pattern) => pattern.test(name))) base[name] = value;
  }
  return { ...base, ...loopbackExceptions(base) };
}

/** Most programs send even loopback to a proxy, and an agent would then never reach its tools. */
function loopbackExceptions(env: Readonly<Record<string, string>>): Record<string, string> {
  const hasProxy = Object.keys(env).some((name) => /^(HTTPS?|ALL)_PROXY$/i.test(name) && env[name]);
  const given = (env.no_proxy || env.NO_PROXY)?.split(/[\s,]+/).filter(Boolean) ?? [];
  if (!hasProxy || given.includes("*")) return {};
  const list = [...new Set([...given, "localhost", "127.0.0.1", "::1"])].join();
  return { NO_PROXY: list, no_proxy: list };
}
