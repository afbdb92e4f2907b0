import type { Parts } from "../wiring/parts.ts";
import type { Log } from "./log.ts";

const ENDINGS = {
  finished: ["info", "Turn finished."],
  stopped: ["info", "Turn stopped."],
  waiting: ["warn", "Turn put back."],
  failed: ["error", "Turn failed."],
  "set-aside": ["error", "Message set aside."],
} as const;

/** Words what the libraries report. No line holds the text of a message. */
export function logEvents({ pool, host, router, supervisor, proxy, relay, config }: Parts, log: Log): void {
  const warnOfServer = (server: string, problem: string): void => log.warn(problem, { server });
  const logState = (about: Record<string, string>, state: string, detail: string | undefined): void => {
    if (detail) log.warn(`${state}: ${detail}`, about);
    else log[state === "starting" ? "debug" : "info"](state, about);
  };

  pool.on("state", ({ name, state, detail }) => logState({ server: name }, state, detail));
  pool.on("stderr", (server, line) => log.info(line, { server, stream: "stderr" }));
  pool.on("problem", warnOfServer);
  proxy.on("problem", warnOfServer);

  host.on("problem", warnOfServer);
  host.on("status", (server, { state, detail }) =>
    logState({ server }, state, state === "ok" ? undefined : (detail ?? "no reason given")),
  );
  host.on("delivery", ({ id, origin }, delivery) => {
    const about = { server: origin.server, session: origin.session, reply: id };
    if (delivery.state === "delivered") log.debug("Reply delivered.", about);
    else
      log[delivery.state === "postponed" ? "warn" : "error"](
        `Reply ${delivery.state}: ${delivery.error}`,
        about,
      );
  });

  if (log.isDebugging) {
    router.on("stored", ({ conversation, event }) =>
      log.debug("Message stored.", { conversation, event: event.id }),
    );
    router.on("phase", (conversation, phase, detail) => log.debug(phase, { conversation, detail }));
  }
  router.on("ended", ({ conversation, messages, state, reason, steps, charge }, { waited, took }) => {
    // A message that waits for a missing agent is put back again and again, with nothing new to say.
    if (state === "waiting" && steps.length === 0) return;
    const [level, text] = ENDINGS[state];
    const fields = { conversation, message: messages[0], waited, took, ...charge?.usage };
    log[level](reason ? `${text} ${reason}` : text, fields);
    if (state === "finished" && charge?.usage.usd === undefined && config().budgets.some(({ usd }) => usd))
      log.warn('The agent reported no cost, so this turn counts against no "usd" budget.', { conversation });
  });
  router.on("store", (error) =>
    error
      ? log.error(`The store fails, so nothing is acknowledged until it works again: ${error.message}`)
      : log.info("The store works again."),
  );

  supervisor.on("state", ({ name, state, detail }) => logState({ agent: name }, state, detail));
  supervisor.on("stderr", (agent, line) => log.info(line, { agent, stream: "stderr" }));
  supervisor.on("problem", (agent, problem) => log.warn(problem, { agent }));

  relay.on("problem", (problem) => log.warn(problem));
  relay.on("decision", ({ conversation, action, allowed, by }) => {
    const level = allowed && !by.startsWith("person") ? "debug" : "info";
    log[level](`${allowed ? "Allowed" : "Denied"} ${action}`, { conversation, by });
  });
}
