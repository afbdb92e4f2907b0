import { loopbackEntries } from "@hooman/network/egress";
import { GATEWAY_PORT, GATEWAY_URL } from "../gateway/gateway.ts";
import { type Environment, SYSTEM_PATH } from "./bubblewrap.ts";

/** Where Hooman's own few files are inside. */
export const INSIDE = "/run/hooman";

const LOCALE = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ)$/;
const CERTIFICATES = /^(SSL_CERT_FILE|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE)$/;

/** The host's extra certificate authorities, by the variable that names each file. */
export function certificatesOf(host: Environment): Record<string, string> {
  return pick(host, CERTIFICATES);
}

/** The variables that every program in a sandbox gets. None of them is secret. */
export function sandboxEnvironment(
  host: Environment,
  home: string,
  hosts: readonly string[],
): Record<string, string> {
  // A loopback host that is listed with its port appears on the sandbox's own. Without one, it takes the proxy.
  const proxiesLoopback = loopbackEntries(hosts).some(({ port }) => port === 0);
  const direct = proxiesLoopback ? `127.0.0.1:${GATEWAY_PORT}` : "localhost,127.0.0.1,::1";
  const proxy = { HTTP_PROXY: GATEWAY_URL, HTTPS_PROXY: GATEWAY_URL, NO_PROXY: direct };
  const inLowerCase = Object.entries(proxy).map(([name, value]) => [name.toLowerCase(), value]);
  const certificates = Object.keys(certificatesOf(host)).map((name) => [name, `${INSIDE}/${name}.pem`]);
  return {
    ...pick(host, LOCALE),
    ...Object.fromEntries([...inLowerCase, ...certificates]),
    ...proxy,
    NODE_USE_ENV_PROXY: "1",
    PATH: `${INSIDE}/bin:${SYSTEM_PATH}`,
    HOME: home,
    USER: "agent",
  };
}

function pick(env: Environment, names: RegExp): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      (entry): entry is [string, string] => Boolean(entry[1]) && names.test(entry[0]),
    ),
  );
}
