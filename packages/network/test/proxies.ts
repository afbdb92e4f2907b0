// Proxies on loopback. Whatever name they are asked for, they connect to that port on this machine.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { onTestFinished } from "vitest";

export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

function join(client: Duplex, port: number) {
  const target = connect(port, "127.0.0.1").on("error", () => client.destroy());
  client.on("close", () => target.destroy());
  client.pipe(target).pipe(client);
}

/** `login` is `user:password`. `asked` has each `host:port` that it connected to. */
export async function httpProxy(login?: string) {
  const asked: string[] = [];
  const server = createHttpServer().on("connect", ({ url = "", headers }, client) => {
    if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`)
      return void client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    asked.push(url);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    join(client, Number(url.split(":").at(-1)));
  });
  return { address: `127.0.0.1:${await listen(server)}`, asked };
}

/** RFC 1928, and RFC 1929 for the login. It takes host names only. */
export async function socksProxy(login?: string) {
  const asked: string[] = [];
  const server = createServer(async (client) => {
    const next = () => new Promise<Buffer>((resolve) => client.once("data", resolve));
    await next();
    client.write(Buffer.of(5, login ? 2 : 0));
    if (login) {
      const given = await next();
      const end = 2 + given.readUInt8(1);
      if (`${given.subarray(2, end)}:${given.subarray(end + 1)}` !== login)
        return client.end(Buffer.of(1, 1));
      client.write(Buffer.of(1, 0));
    }
    const request = await next();
    const port = request.readUInt16BE(request.length - 2);
    asked.push(`${request.subarray(5, -2)}:${port}`);
    client.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    join(client, port);
  });
  return { address: `127.0.0.1:${await listen(server)}`, asked };
}
