import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { type Access, matches } from "./access.ts";
import { apiRoutes, type Backend } from "./api-routes.ts";
import { KEY_HEADER } from "./offered.ts";

const SIGN_IN = "Open the latest address that `hooman console` has printed. Each address works once.";
const [SELF, NONE] = [["'self'"], ["'none'"]];

interface AppOptions extends Backend {
  readonly access: Access;
  /** The folder of the built pages. */
  readonly pages: string;
  readonly port: number;
  readonly origins: readonly URL[];
  onSignIn(): void;
}

/** Every request passes these in order: its host and origin, the cookie, and for the API the key. */
export function createApp({ access, pages, port, origins, onSignIn, ...backend }: AppOptions): Hono {
  const cookieName = `hooman-${port}`;
  const page = (): Promise<string> => readFile(join(pages, "index.html"), "utf8");
  const app = new Hono();

  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      xFrameOptions: "DENY",
      referrerPolicy: "same-origin",
      contentSecurityPolicy: {
        ...{ defaultSrc: NONE, baseUri: NONE, formAction: NONE, frameAncestors: NONE },
        ...{ scriptSrc: SELF, styleSrc: SELF, connectSrc: SELF, imgSrc: SELF },
      },
    }),
  );

  app.use(async (c, next) => {
    c.header("cache-control", "no-store");
    if (!origins.some(({ host }) => host === c.req.header("host")))
      return c.text("The console does not answer under this name. See `hooman console --help`.", 403);
    const origin = c.req.header("origin");
    const isOwn =
      origin === undefined ? c.req.method === "GET" : origins.some((own) => own.origin === origin);
    return isOwn ? next() : c.text("Only the console's own page may ask this.", 403);
  });

  app.get("/", async (c, next) => {
    if (!access.redeem(c.req.query("secret"))) return next();
    onSignIn();
    setCookie(c, cookieName, access.cookie, { httpOnly: true, sameSite: "Strict" });
    // This one answer has the key. The page keeps it in its origin's storage, which no other port can read.
    return c.html((await page()).replace("<head>", `<head><meta name="key" content="${access.key}">`));
  });

  app.use(async (c, next) =>
    matches(getCookie(c, cookieName), access.cookie) ? next() : c.text(SIGN_IN, 401),
  );
  app.use("/api/*", async (c, next) =>
    matches(c.req.header(KEY_HEADER), access.key) ? next() : c.text(SIGN_IN, 401),
  );
  app.route("/api", apiRoutes(backend));

  app.get(
    "/assets/*",
    async (c, next) => {
      await next();
      // Their names hold a hash of their content.
      if (c.res.ok) c.header("cache-control", "private, max-age=31536000, immutable");
    },
    compress(),
    serveStatic({ root: pages }),
    (c) => c.notFound(),
  );
  app.get("*", async (c) => c.html(await page()));
  return app;
}
