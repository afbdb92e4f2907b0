import { isRecord } from "@hooman/core";

export interface TelegramFile {
  readonly id: string;
  readonly name: string;
  readonly size?: number;
}

/** The fields that hold a file, in a message and wherever else, with a name for a file that comes without one. */
const FILE_NAMES = new Map([
  ["photo", "photo.jpg"],
  ["live_photo", "live-photo.mp4"],
  ["animation", "animation.mp4"],
  ["document", "document"],
  ["audio", "audio.mp3"],
  ["voice", "voice.ogg"],
  ["voice_note", "voice.ogg"],
  ["video", "video.mp4"],
  ["video_note", "video-note.mp4"],
]);

/** Every file in these parts of a message, however deep, as in a poll's option or a rich message's collage. */
export function filesIn(content: object): TelegramFile[] {
  // An animation is repeated as `document`, and a live photo's still as `photo`.
  return [...new Map([...walk(content)].map((file) => [file.id, file])).values()];
}

function* walk(value: object): Generator<TelegramFile> {
  for (const [field, child] of Object.entries(value)) {
    if (typeof child !== "object" || child === null) continue;
    const name = FILE_NAMES.get(field);
    // A photo is a list of its sizes, the largest last.
    const file: unknown = Array.isArray(child) ? child.at(-1) : child;
    if (name && isRecord(file) && typeof file.file_id === "string") {
      yield { id: file.file_id, name: String(file.file_name || name), size: Number(file.file_size ?? 0) };
    }
    yield* walk(child);
  }
}
