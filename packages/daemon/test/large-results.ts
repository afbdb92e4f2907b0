import { join } from "node:path";
import { SHELL_AGENT, startedHost } from "./host.ts";

/** A host whose server `logs` returns large results. `save` gets one, and gives the path of its file. */
export async function hostWithLogs(agent = {}, settings = {}) {
  const stage = await startedHost({
    agent: { ...SHELL_AGENT, leanTools: true, ...agent },
    mcpServers: { logs: { command: process.execPath, args: [join(import.meta.dirname, "log-server.js")] } },
    permissions: { operators: ["desk:boss"], allow: ["logs__get"] },
    ...settings,
  });
  const call = (user, tool, args, where = {}) =>
    stage.say(user, `call ${tool} ${JSON.stringify(args)}`, where);
  const save = async (user, word, where = {}) =>
    /saved in \\"(.*?)\\"/.exec(await call(user, "logs__get", { word }, where))[1];
  return { ...stage, call, save };
}
