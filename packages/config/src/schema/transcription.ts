import * as z from "zod";
import { name, positiveDelay, text } from "./values.ts";

export const transcriptionSchema = z
  .strictObject({
    provider: name.optional().describe("An entry of providers that has OpenAI's /audio/transcriptions."),
    model: name.optional().describe("That provider's model for speech."),
    command: name.optional().describe("In place of a provider: a local program that prints the text."),
    args: z.array(text).optional().describe("Its arguments, in which {file} is the audio."),
    timeout: positiveDelay.prefault("5m").describe("How long one file may take."),
  })
  .optional()
  .describe("Turns voice messages and other audio into text for every agent.");

export type TranscriptionConfig = NonNullable<z.output<typeof transcriptionSchema>>;
