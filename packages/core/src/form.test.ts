import { expect, it } from "vitest";
import type { Question } from "./contracts/question.ts";
import { type Form, fillForm } from "./form.ts";

/** A number picks that option, a string is typed, and the person dismisses whatever comes after. */
async function fill(requestedSchema: Form["requestedSchema"], ...answers: (number | string)[]) {
  const questions: Question[] = [];
  const result = await fillForm({ message: "Order", requestedSchema }, async (question) => {
    const answer = answers[questions.push(question) - 1];
    if (answer === undefined) return { kind: "dismissed" };
    return typeof answer === "string"
      ? { kind: "text", text: answer }
      : { kind: "option", index: answer, text: "" };
  });
  return { result, questions };
}

const colour = { type: "string", title: "Colour", oneOf: [{ const: "r", title: "Red" }] };

it("asks for each field, and gives each answer its field's type", async () => {
  const properties = {
    colour,
    count: { type: "integer" },
    gift: { type: "boolean" },
    extras: { type: "array", items: { enum: ["a", "b"] } },
  };
  const { result, questions } = await fill({ properties }, 0, "many", "3", "no", "a, b");
  expect(result).toEqual({
    action: "accept",
    content: { colour: "r", count: 3, gift: false, extras: ["a", "b"] },
  });
  expect(questions[0]).toEqual({ question: "Order\n\nColour", options: ["Red"] });
  expect(questions[2]?.question).toContain("a whole number");
});

it("puts free text in the box that follows a choice, without asking twice", async () => {
  const { result, questions } = await fill(
    { properties: { colour, colour_custom: { type: "string" } } },
    "teal",
  );
  expect(result).toEqual({ action: "accept", content: { colour_custom: "teal" } });
  expect(questions).toHaveLength(1);
});

it("is cancelled when a required field is dismissed, but not an optional one", async () => {
  const properties = { colour, note: { type: "string" } };
  expect((await fill({ properties, required: ["note"] }, 0)).result).toEqual({ action: "cancel" });
  expect((await fill({ properties }, 0)).result).toEqual({ action: "accept", content: { colour: "r" } });
});

it("takes a form without fields as a yes or a no", async () => {
  expect((await fill({}, 0)).result).toEqual({ action: "accept", content: {} });
  expect((await fill({}, 1)).result).toEqual({ action: "decline" });
});
