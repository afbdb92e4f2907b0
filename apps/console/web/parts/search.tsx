import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import type { ReactNode } from "react";

interface SearchProps {
  readonly label: string;
  readonly value: string;
  onChange(value: string): void;
}

export function Search({ label, value, onChange }: SearchProps): ReactNode {
  const report = useDebouncedCallback(onChange, 250);
  return (
    <TextInput
      type="search"
      flex="1 1 16rem"
      aria-label={label}
      placeholder={label}
      defaultValue={value}
      onChange={({ target }) => report(target.value.trim())}
    />
  );
}
