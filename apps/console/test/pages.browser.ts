import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "vitest";
import { startHome } from "../../cli/test/harness/index.ts";
import { openConsole, see } from "./browser.ts";
import { startTeam } from "./team.ts";

const conversation = (name) => `/conversation?key=${encodeURIComponent(`slack:hooman/channel:${name}`)}`;

/** Each page, with words that show it has loaded: for the team, and for a new home. */
const PAGES = [
  ["now", "/", "There were 42 tickets", "Nothing is running"],
  ["approvals", "/approvals", "idempotencyKey", "Nothing is waiting"],
  ["conversations", "/conversations", "What is on my calendar", "No conversations yet"],
  ["conversation", conversation("builds"), "Shall I open a pull request?", "No messages"],
  ["chat", "/chat", "Talk to the agent", "Talk to the agent"],
  ["usage", "/usage", "engineering", "Nothing used"],
  ["jobs", "/jobs", "Draft the weekly changelog", "No jobs"],
  ["people", "/people", "slack:chloe", "Nobody here"],
  ["audit", "/audit", "rm -rf /srv/uploads", "No decisions"],
  ["setup", "/setup", "It is running", "It is running"],
];
const WIDTHS = { wide: { width: 1200, height: 800 }, phone: { width: 375, height: 740 } };

test("every page fits and passes axe, at both widths and in both schemes", async () => {
  const page = await openConsole((await startTeam()).home);
  const faults = [];
  for (const [name, address, words] of PAGES) {
    await page.goto(address);
    await see(page, words);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      for (const [width, size] of Object.entries(WIDTHS)) {
        const view = `${name}-${width}-${colorScheme}`;
        await page.setViewportSize(size);
        await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
        // It also waits for transitions, in the middle of which axe would measure a contrast.
        const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${view}.png`);
        await page.screenshot({ path, animations: "disabled" });
        const { violations } = await new AxeBuilder({ page }).analyze();
        for (const { id, nodes } of violations)
          faults.push(`${view}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      }
    }
  }
  expect(faults).toEqual([]);
});

test("every page of a new home says what would be there", async () => {
  const page = await openConsole(await startHome());
  for (const [, address, , words] of PAGES) {
    await page.goto(address);
    await see(page, words);
  }
});

test("the first page loads under 250 kB", async () => {
  const page = await openConsole(await startHome());
  await see(page, "Nothing is running");
  const sizes = await page.evaluate(() =>
    performance.getEntries().map(({ transferSize = 0 }) => transferSize),
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first page took ${total} bytes.`);
  expect(total).toBeGreaterThan(50_000);
  expect(total).toBeLessThan(250_000);
});
