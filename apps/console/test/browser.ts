import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { waitFor } from "../../cli/test/harness/index.ts";

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

/** Runs `hooman console` in a home, and gives its one-time address. */
async function startConsole(home) {
  const child = home.spawn(["console", "--no-browser"]);
  const address = await waitFor(() => {
    if (child.exitCode !== null) throw new Error(child.errors);
    return /^(http\S+)\n/.exec(child.output)?.[1];
  });
  return { address, origin: new URL(address).origin };
}

/** A signed-in page. */
export async function openConsole(home) {
  const { address, origin } = await startConsole(home);
  const page = await newPage(origin);
  await page.goto(address);
  return page;
}

/** The test fails if it throws, breaks its security policy or asks any other origin. */
export async function newPage(origin) {
  if (!executablePath) throw new Error("These tests need `chromium` on PATH, or its path in CHROMIUM.");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext({
    baseURL: origin,
    locale: "en-GB",
    viewport: { width: 1200, height: 800 },
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  page.on(
    "request",
    (request) => [origin, "null"].includes(new URL(request.url()).origin) || faults.push(request.url()),
  );
  page.on("dialog", (dialog) => dialog.accept());
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export const see = (within, text) => within.getByText(text).first().waitFor();
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), path: await download.path() };
}
