import { randomUUID } from "node:crypto";
import { dkimSign } from "mailauth/lib/dkim/sign.js";
import { createTransport } from "nodemailer";
import { KEY } from "./dns.ts";

export const BOT = "agent@hooman.test";
export const ANN = "ann@example.test";
export const BOB = "bob@example.test";
export const PASSWORD = "dummy/pass#word@1";

const composer = createTransport({ streamTransport: true, buffer: true, newline: "windows" });

/** A mail from Ann to the agent, unless nodemailer's `fields` say otherwise. */
export async function unsigned(fields = {}): Promise<string> {
  const usual = {
    from: `Ann Lee <${ANN}>`,
    to: BOT,
    subject: "Hello",
    messageId: `<${randomUUID()}@mail.test>`,
  };
  const { message } = await composer.sendMail({ ...usual, ...fields });
  return message.toString("latin1");
}

/** Signs as the domain of the mail's From, unless `signingDomain` is another. */
export async function sign(
  mail: string,
  { headerList, signTime, expires, ...signature } = {},
): Promise<string> {
  const signingDomain = /^From:.*@([\w.-]+)/m.exec(mail)[1];
  const signatureData = [{ signingDomain, selector: "test", privateKey: KEY.privateKey, ...signature }];
  const { signatures, errors } = await dkimSign(Buffer.from(mail, "latin1"), {
    headerList,
    signTime,
    expires,
    signatureData,
  });
  if (!signatures) throw new Error(`Not signed: ${errors[0]?.err}`);
  return signatures + mail;
}

export async function letter(fields = {}, signature = {}): Promise<string> {
  return sign(await unsigned(fields), signature);
}

/** The fields of a reply to a mail of the agent's, which quotes it as Gmail does. */
export function replyTo(mail, text: string) {
  const quote = mail.text.trim().replace(/^/gm, "> ");
  return {
    from: mail.to[0].address,
    subject: mail.subject,
    inReplyTo: mail.messageId,
    references: `${mail.references ?? ""} ${mail.messageId}`.trim(),
    text: `${text}\n\nOn Sat, 2 Jan 2027 at 10:00, <${BOT}> wrote:\n\n${quote}\n`,
  };
}
