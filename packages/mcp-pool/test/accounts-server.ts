import { hash, randomUUID } from "node:crypto";
import { fromFetch, serve } from "./http.ts";

/**
 * A server with an account for each person, and its own authorization server. A code works once, with its PKCE
 * verifier, and a session only with the account that opened it. Whatever it answers names the account.
 */
export async function accountsServer() {
  const codes = new Map();
  const tokens = new Map();
  const renewable = new Map();
  /** The account of each refresh that was asked for. */
  const refreshes = [];
  /** The account of each open session. */
  const sessions = new Map();

  function answer({ method, params }, account) {
    const text = JSON.stringify({ account, caller: params?._meta?.["hooman/caller"] });
    const tool = (name) => ({ name, inputSchema: { type: "object" } });
    return {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {}, resources: {}, prompts: {} } },
      "tools/list": { tools: [tool("whoami"), ...(account === "admin" ? [tool("purge")] : [])] },
      "tools/call": { content: [{ type: "text", text }] },
      "resources/list": { resources: [{ uri: `crm://${account}`, name: account }] },
      "resources/read": { contents: [{ uri: params?.uri, text }] },
      "prompts/list": { prompts: [{ name: "brief", description: account }] },
      "prompts/get": { messages: [{ role: "user", content: { type: "text", text } }] },
    }[method];
  }

  async function mcp(request) {
    const account = tokens.get(request.headers.get("authorization")?.replace("Bearer ", ""));
    if (!account) return new Response(null, { status: 401, headers: { "www-authenticate": "Bearer" } });
    const known = request.headers.get("mcp-session-id");
    if (known && sessions.get(known) !== account) return new Response(null, { status: 403 });
    if (request.method === "DELETE")
      return new Response(null, { status: sessions.delete(known) ? 200 : 404 });
    if (request.method !== "POST") return new Response(null, { status: 405 });
    const message = await request.json();
    if (message.id === undefined) return new Response(null, { status: 202 });
    const session = known ?? randomUUID();
    sessions.set(session, account);
    const result = answer(message, account) ?? {};
    return Response.json(
      { jsonrpc: "2.0", id: message.id, result },
      { headers: { "mcp-session-id": session } },
    );
  }

  /** Each refresh token works once. Clearing `tokens` makes every access token expire. */
  function grant(account) {
    const [token, refresh] = [randomUUID(), randomUUID()];
    tokens.set(token, account);
    renewable.set(refresh, account);
    return Response.json({ token_type: "Bearer", access_token: token, refresh_token: refresh });
  }

  function renew(token) {
    const account = renewable.get(token);
    refreshes.push(account);
    return renewable.delete(token)
      ? grant(account)
      : Response.json({ error: "invalid_grant" }, { status: 400 });
  }

  function issue(form) {
    if (form.has("refresh_token")) return renew(form.get("refresh_token"));
    const asked = codes.get(form.get("code"));
    codes.delete(form.get("code"));
    const isProven =
      asked?.get("code_challenge") === hash("sha256", form.get("code_verifier") ?? "", "base64url") &&
      asked.get("redirect_uri") === form.get("redirect_uri");
    if (!isProven) return Response.json({ error: "invalid_grant" }, { status: 400 });
    return grant(asked.get("account"));
  }

  const server = await serve(
    fromFetch(async (request) => {
      const { origin, pathname, searchParams: query } = new URL(request.url);
      switch (pathname) {
        case "/mcp":
          return mcp(request);
        case "/.well-known/oauth-protected-resource/mcp":
          return Response.json({ resource: `${origin}/mcp`, authorization_servers: [origin] });
        case "/.well-known/oauth-authorization-server":
          return Response.json({
            issuer: origin,
            authorization_endpoint: `${origin}/authorize`,
            token_endpoint: `${origin}/token`,
            registration_endpoint: `${origin}/register`,
            response_types_supported: ["code"],
            code_challenge_methods_supported: ["S256"],
          });
        case "/register":
          return Response.json({ ...(await request.json()), client_id: randomUUID() });
        case "/authorize": {
          const code = `4/${randomUUID()}`;
          codes.set(code, query);
          const back = new URLSearchParams({ code, state: query.get("state") });
          return Response.redirect(`${query.get("redirect_uri")}?${back}`);
        }
        case "/token":
          return issue(new URLSearchParams(await request.text()));
        default:
          return new Response(null, { status: 404 });
      }
    }),
  );

  /** Opens the login link in `text` as `account`, and gives the address that the browser is sent on to. */
  async function approve(text, account) {
    const [link] = /http:\S+/.exec(text);
    return (await fetch(`${link}&account=${account}`, { redirect: "manual" })).headers.get("location");
  }
  return { ...server, sessions, tokens, refreshes, approve };
}
