import { call } from "./client.ts";

/** Saves it as a download. With this type, a browser never shows it as a page, whatever it holds. */
export function save(name: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(
  message: number,
  { name, path }: { name: string; path: string },
): Promise<void> {
  const parts: BlobPart[] = [];
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const part: { data: string; next?: number } = await call("files.read", { message, path, offset });
    parts.push(Uint8Array.from(atob(part.data), (byte) => byte.charCodeAt(0)));
    offset = part.next;
  }
  save(name, parts);
}

export function toUpload(file: File): Promise<{ name: string; data: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}
