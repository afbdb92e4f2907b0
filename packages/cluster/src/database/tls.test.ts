import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { PASSWORD, usePostgres } from "../../test/postgres.ts";
import { Connections } from "./connections.ts";

const postgres = usePostgres();

/** Whether a connection to `url` is encrypted, or why there is none. */
async function outcome(url) {
  try {
    const connections = await Connections.open(url, async () => {});
    onTestFinished(() => connections.close());
    const { ssl } = await connections.sql.get("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
    return ssl ? "encrypted" : "plain";
  } catch ({ message }) {
    expect(message).not.toContain(PASSWORD);
    return message;
  }
}

test.for([
  ["", /^plain/],
  ["sslmode=prefer", /^plain/],
  ["sslmode=require", /does not support SSL/],
])("without TLS on the server, %j gives %s", async ([query, expected]) => {
  expect(await outcome(`${await postgres.database()}?${query}`)).toMatch(expected);
});

describe("with a certificate for localhost from no known authority", () => {
  const server = {};
  beforeAll(async () => {
    [server.url, server.strictUrl] = [await postgres.database(), await postgres.database()];
    const strict = new URL(server.strictUrl).pathname.slice(1);
    server.root = await postgres.secure(
      `hostnossl ${strict} all all reject`,
      "host all all all scram-sha-256",
    );
  });

  test.for([
    ["", /^encrypted/],
    ["sslmode=disable", /^plain/],
    ["sslmode=allow", /^plain/],
    ["sslmode=prefer", /^encrypted/],
    ["sslmode=require&application_name=x", /^encrypted/],
    ["sslmode=require&sslrootcert=ROOT", /^encrypted/],
    ["sslmode=verify-ca&sslrootcert=ROOT", /^encrypted/],
    ["sslmode=verify-ca", /needs a certificate.*sslrootcert/],
    ["sslmode=verify-full", /self-signed.*sslrootcert/],
    ["sslmode=verify-full&sslrootcert=system", /self-signed.*sslrootcert/],
    ["sslmode=verify-full&sslrootcert=ROOT", /host name in the certificate/],
    ["sslmode=verify-full&sslrootcert=ROOT&host=localhost", /^encrypted/],
    ["sslmode=verify-full&sslrootcert=/no/such.crt", /sslrootcert cannot be read.*such.crt/],
    ["ssl=true", /self-signed/],
    ["sslmode=requir", /sslmode must be/],
  ])("%j gives %s", async ([query, expected]) => {
    expect(await outcome(`${server.url}?${query.replace("ROOT", server.root)}`)).toMatch(expected);
  });

  test("allow takes up TLS where the server insists on it", async () => {
    expect(await outcome(`${server.strictUrl}?sslmode=allow`)).toBe("encrypted");
  });

  test("PGSSLMODE counts where the URL names no mode", async () => {
    vi.stubEnv("PGSSLMODE", "disable");
    onTestFinished(() => vi.unstubAllEnvs());
    expect([await outcome(server.url), await outcome(`${server.url}?sslmode=require`)]).toEqual([
      "plain",
      "encrypted",
    ]);
  });
});
