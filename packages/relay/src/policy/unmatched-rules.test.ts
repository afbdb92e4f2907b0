import { expect, test } from "vitest";
import { stage } from "../../test/stage.ts";

const shop = { name: "shop", tools: [{ name: "buy" }, { name: "list_orders" }] };

test("a rule that matches none of its server's tools is reported once, when they are known", () => {
  const { relay, problems } = stage({ deny: ["shop__buyy"], allow: ["shop__get_*"] });
  relay.checkRules([{ name: "shop", tools: [] }]);
  expect(problems).toEqual([]);
  relay.checkRules([shop]);
  relay.checkRules([shop]);
  expect(problems).toEqual([
    expect.stringMatching(/^permissions.deny\[0\]: "shop__buyy" .* denies nothing. Did you mean "shop__buy"/),
    expect.stringMatching(/^permissions.allow\[0\]: "shop__get_\*" .* allows nothing/),
  ]);
});

test("a rule that matches, is about no one server, or may be about one that is not listed yet, is not", () => {
  const deny = ["shop__BUY", "shop__list_*", "*__delete", "*", "agent:fetch", "send_file", "s*__post"];
  const { relay, problems } = stage({ deny });
  relay.checkRules([shop]);
  expect(problems).toEqual([]);
});
