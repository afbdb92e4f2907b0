import { Button, FileButton, Group, Paper, Text, Textarea } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { CHAT_SESSION } from "../../src/offered.ts";
import { call } from "../data/client.ts";
import { toUpload } from "../data/files.ts";
import { useQuery } from "../data/queries.ts";
import { useAction } from "../parts/action.tsx";
import { Empty, Loaded, Page } from "../parts/layout.tsx";
import { Transcript } from "../parts/transcript.tsx";

const MAX_UPLOAD_MIB = 20;

export default function Chat(): ReactNode {
  return (
    <Page title="Chat">
      <Loaded query={useQuery("chat.conversation", { session: CHAT_SESSION })}>
        {(conversation) => (
          <Transcript
            conversation={conversation}
            empty={
              <Empty title="Talk to the agent">
                You write as an operator here. `/help` lists the commands, and `/new` starts afresh.
              </Empty>
            }
          />
        )}
      </Loaded>
      <Composer />
    </Page>
  );
}

function Composer(): ReactNode {
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const resetPicker = useRef<() => void>(null);
  // Sent again after a lost answer, the same draft has the same id, and so runs once.
  const id = useRef<string>(undefined);
  const { busy, failure, run } = useAction();

  function edit(nextText: string, nextFiles: File[]): void {
    id.current = undefined;
    setText(nextText);
    setFiles(nextFiles);
    resetPicker.current?.();
  }

  async function send(): Promise<void> {
    if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD_MIB * 2 ** 20)
      throw new Error(`One message can carry ${MAX_UPLOAD_MIB} MiB of files.`);
    id.current ??= crypto.getRandomValues(new BigUint64Array(2)).join("-");
    const message = { id: id.current, session: CHAT_SESSION, text };
    const receipt = await call("chat.send", { ...message, files: await Promise.all(files.map(toUpload)) });
    if (!receipt.accepted) throw new Error(receipt.reason);
    edit("", []);
    scrollTo(0, document.body.scrollHeight);
  }

  function submit(): void {
    if (!busy && (text.trim() !== "" || files.length > 0)) void run(send);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <Paper className="composer" p="sm" shadow="sm">
      <Textarea
        aria-label="Message"
        placeholder="Write a message"
        size="md"
        readOnly={busy}
        value={text}
        onChange={({ target }) => edit(target.value, files)}
        onKeyDown={onKeyDown}
      />
      <Group gap="xs" mt="xs">
        <FileButton multiple resetRef={resetPicker} onChange={(picked) => edit(text, [...files, ...picked])}>
          {(props) => <Button {...props}>Attach files</Button>}
        </FileButton>
        <Text size="xs" c="dimmed" flex={1}>
          {files.map(({ name }) => name).join(", ")}
        </Text>
        {files.length > 0 && <Button onClick={() => edit(text, [])}>Remove</Button>}
        <Button variant="filled" loading={busy} onClick={submit}>
          Send
        </Button>
      </Group>
      {failure}
    </Paper>
  );
}
