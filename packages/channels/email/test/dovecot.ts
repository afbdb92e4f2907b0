import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { createTransport } from "nodemailer";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../../../channel-protocol/test/fake-api.ts";
import { FakeDns } from "./dns.ts";
import { environment } from "./fake-mail.ts";
import { BOT, letter, PASSWORD } from "./letters.ts";
import { SmtpSink } from "./smtp-sink.ts";

const PATH = `${process.env.PATH}:/usr/sbin`;
const id = (flag, user) => execFileSync("id", [flag, user], { encoding: "utf8" }).trim();

/**
 * A Dovecot 2.3 of this test's own, in a scratch folder and on loopback: LMTP in, IMAP, and submission that
 * relays to `smtp`. It needs Debian's dovecot-imapd, dovecot-lmtpd and dovecot-submissiond.
 */
export async function startDovecot() {
  const [smtp, dns] = await Promise.all([
    new SmtpSink().start({ authOptional: true }),
    new FakeDns().start(),
  ]);
  const [imap, imaps, submission, lmtp] = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
  const folder = mkdtempSync(join(tmpdir(), "hooman-dovecot-"));
  // Dovecot keeps no mail as root.
  const user = process.getuid() === 0 ? "nobody" : userInfo().username;
  const owner = { uid: Number(id("-u", user)), gid: Number(id("-g", user)) };
  const options = { ...owner, cwd: folder, env: { PATH, USER: user, HOME: folder } };
  const config = join(folder, "dovecot.conf");
  writeFileSync(join(folder, "users"), `${BOT}:{PLAIN}${PASSWORD}\n`);
  writeFileSync(
    config,
    `base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    default_internal_user = ${user}
    default_internal_group = ${id("-gn", user)}
    default_login_user = ${user}
    first_valid_uid = 1
    protocols = imap lmtp submission
    listen = 127.0.0.1
    hostname = mx.hooman.test
    ssl_cert = <${folder}/cert.pem
    ssl_key = <${folder}/key.pem
    mail_location = maildir:${folder}/mail
    auth_failure_delay = 0
    submission_relay_host = 127.0.0.1
    submission_relay_port = ${smtp.port}
    passdb {\n driver = passwd-file\n args = ${folder}/users\n }
    userdb {\n driver = static\n args = uid=${owner.uid} gid=${owner.gid} home=${folder}\n }
    namespace inbox {\n inbox = yes\n mailbox Sent {\n auto = create\n special_use = \\Sent\n }\n }
    service anvil {\n chroot =\n unix_listener anvil-auth-penalty {\n mode = 0\n }\n }
    service imap-login {\n chroot =\n inet_listener imap {\n port = ${imap}\n }\n inet_listener imaps {\n port = ${imaps}\n }\n }
    service submission-login {\n chroot =\n inet_listener submission {\n port = ${submission}\n }\n }
    service lmtp {\n inet_listener lmtp {\n port = ${lmtp}\n }\n }
    `,
  );
  execFileSync("chown", ["-R", `${owner.uid}:${owner.gid}`, folder]);
  const certificate =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
  const names = ["-subj", "/CN=mx.hooman.test", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...certificate.split(" "), ...names], { ...options, stdio: "ignore" });

  const server = spawn("dovecot", ["-F", "-c", config], {
    ...options,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(server, "exit");
  onTestFinished(async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const transport = createTransport({ host: "127.0.0.1", port: lmtp, lmtp: true, ignoreTLS: true });
  await vi.waitFor(() => transport.verify(), { timeout: 20_000 });

  const deliver = (mail: string) =>
    transport.sendMail({ envelope: { from: "relay@mail.test", to: BOT }, raw: Buffer.from(mail, "latin1") });
  return {
    smtp,
    dns,
    ports: { imap, imaps, submission },
    certificate: join(folder, "cert.pem"),
    env: environment(imap, submission, dns),
    deliver,
    write: async (fields = {}, signature = {}) => deliver(await letter(fields, signature)),
    doveadm: (...args) => execFileSync("doveadm", ["-c", config, ...args], { ...options, encoding: "utf8" }),
  };
}
