import { expect, test } from "vitest";
import { echo, stage } from "../../../router/test/stage.ts";
import { retryCommand } from "./retry.ts";

test("/retry passes over the message that the host made for background work", async () => {
  const scene = stage({ commands: [retryCommand(() => scene)] });
  scene.runtime.respond = echo;
  await scene.say("build it");
  await scene.say("Your background work reported back.", { background: true });
  await scene.say("/retry");
  expect(scene.runtime.contents.at(-1)).toBe("build it");
});
