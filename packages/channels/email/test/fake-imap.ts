import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { BOT, PASSWORD } from "./letters.ts";

const DAY_MS = 86_400_000;

/** As much of IMAP4rev1 (RFC 3501) and IDLE as the channel uses. Any other command fails the test. */
export class FakeImap {
  readonly folders = { INBOX: [], Sent: [] };
  readonly commands: string[] = [];
  /** The commands that are answered with NO. */
  refusing: RegExp | undefined;
  port = 0;
  #validity = 1;
  #nextUid = 1;
  readonly #sessions = new Map<Socket, { folder?: object[]; told?: number; idle?: string }>();
  readonly #unknown: string[] = [];

  async start() {
    const server = createServer({ noDelay: true }, (socket) => {
      this.#sessions.set(socket, {});
      socket.on("close", () => this.#sessions.delete(socket)).write("* OK Ready\r\n");
      createInterface(socket)
        .on("line", (line) => this.#receive(socket, line))
        .on("error", () => {});
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.port = server.address().port;
    onTestFinished(() => {
      server.close();
      this.drop();
      if (this.#unknown.length > 0) throw new Error(`Unknown commands: ${this.#unknown}`);
    });
    return this;
  }

  get idling() {
    return [...this.#sessions.values()].some(({ idle }) => idle);
  }

  deliver(source: string, { folder = "INBOX", at = Date.now() } = {}) {
    const uid = this.#nextUid++;
    const mail = { uid, at, read: false, source: `Received: by mx.hooman.test id ${uid}\r\n${source}` };
    this.folders[folder].push(mail);
    for (const [socket, { idle }] of this.#sessions) if (idle) socket.write(this.#news(socket));
    return mail;
  }

  drop() {
    for (const socket of this.#sessions.keys()) socket.destroy();
  }

  /** Numbers the inbox from 1 again, as a server does that has lost its index. */
  renumber() {
    this.drop();
    this.#validity++;
    this.#nextUid = 1;
    for (const mail of this.folders.INBOX) mail.uid = this.#nextUid++;
  }

  #news(socket) {
    const session = this.#sessions.get(socket);
    if (session.told === session.folder?.length) return "";
    session.told = session.folder.length;
    return `* ${session.told} EXISTS\r\n`;
  }

  #receive(socket, line) {
    const session = this.#sessions.get(socket);
    if (!session) return;
    const [, tag, command] = session.idle ? [line, session.idle, line] : /^(\S+) (.*)$/.exec(line);
    this.commands.push(command);
    session.idle = command === "IDLE" ? tag : undefined;
    if (session.idle) return void socket.write(`+ idling\r\n${this.#news(socket)}`);
    const lines = this.refusing?.test(command) ? undefined : this.#answer(session, command);
    const untagged = (lines ?? []).map((each) => `* ${each}\r\n`).join("");
    socket.write(`${untagged}${this.#news(socket)}${tag} ${lines ? "OK Done" : "NO Refused"}\r\n`, "latin1");
  }

  #answer(session, command) {
    const [name, ...words] = command.replace(/^UID /, "UID_").replaceAll('"', "").split(" ");
    // A client learns of new mail only at the end of a command.
    const known = session.folder?.slice(0, session.told) ?? [];
    const among = (set) => {
      const ranges = set
        .split(",")
        .map((range) => range.replace("*", known.at(-1)?.uid).split(":").map(Number));
      return known.filter(({ uid }) =>
        ranges.some((ends) => uid >= Math.min(...ends) && uid <= Math.max(...ends)),
      );
    };
    switch (name) {
      case "CAPABILITY":
        return ["CAPABILITY IMAP4rev1 IDLE"];
      case "LOGIN":
        return words.join(" ") === `${BOT} ${PASSWORD}` ? [] : undefined;
      case "LIST":
      case "LSUB":
        return words[1] === ""
          ? [`${name} (\\Noselect) "/" ""`]
          : Object.keys(this.folders).flatMap((each) =>
              [each, "*"].includes(words[1]) ? `${name} () "/" ${each}` : [],
            );
      case "SELECT":
      case "EXAMINE":
        Object.assign(session, { folder: this.folders[words[0]], told: undefined });
        return (
          session.folder && [`OK [UIDVALIDITY ${this.#validity}] Ok`, `OK [UIDNEXT ${this.#nextUid}] Ok`]
        );
      case "SEARCH":
      case "UID_SEARCH": {
        const found = {
          UID: () => among(words[1]),
          SINCE: () => known.filter(({ at }) => at - (at % DAY_MS) >= Date.parse(`${words[1]} UTC`)),
          HEADER: () => known.filter(({ source }) => source.includes(words[2])),
        }[words[0]]();
        return [["SEARCH", ...found.map(({ uid }) => uid)].join(" ")];
      }
      case "UID_FETCH":
        return among(words[0]).map((mail) => `${known.indexOf(mail) + 1} FETCH (${itemsOf(mail, command)})`);
      case "UID_STORE":
        for (const mail of among(words[0])) mail.read = true;
        return [];
      case "DONE":
      case "NOOP":
        return [];
      default:
        return void this.#unknown.push(command);
    }
  }
}

function itemsOf({ uid, at, source }, command) {
  const [, day, month, year, time] = new Date(at).toUTCString().split(" ");
  const [section, text] = command.includes("BODY.PEEK[HEADER]")
    ? ["HEADER", source.slice(0, source.indexOf("\r\n\r\n") + 4)]
    : ["", source];
  const facts = `UID ${uid} RFC822.SIZE ${source.length} INTERNALDATE "${day}-${month}-${year} ${time} +0000"`;
  return `${facts} BODY[${section}] {${text.length}}\r\n${text}`;
}
