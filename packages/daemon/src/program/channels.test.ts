import { jsonSchema } from "@hooman/config";
import { expect, test } from "vitest";
import { CHANNEL_NAMES, CHANNELS } from "./channels.ts";

test("the published JSON Schema is current, and completes each channel's name (vitest -u rewrites it)", async () => {
  await expect(`${JSON.stringify(jsonSchema({ channels: CHANNEL_NAMES }), null, 2)}\n`).toMatchFileSnapshot(
    "../../../../packages/config/schema/hooman.schema.json",
  );
});

test.each(CHANNELS)("the description of $name leads to its variables and its server", async (channel) => {
  const names = Object.keys((await channel.loadVariables()).variables);
  expect(names.filter((name) => !name.startsWith(`${channel.name.toUpperCase()}_`))).toEqual([]);
  expect(names).toContain(channel.allowVariable ?? names[0]);
  expect((await channel.loadServer()).serve).toBeTypeOf("function");
});
