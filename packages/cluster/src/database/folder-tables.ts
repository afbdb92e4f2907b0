/** The part of the second migration that holds conversations' files. `store/folders.ts` reads and writes them. */
export const FOLDER_TABLES = `
  -- A row outlives its files, so that a node can tell what has become of the copy that it has.
  CREATE TABLE folders (
    name text PRIMARY KEY,
    owner text NOT NULL,
    revision text NOT NULL DEFAULT '',
    facts text,
    lasting boolean NOT NULL DEFAULT false,
    expired boolean NOT NULL DEFAULT false,
    erasures integer NOT NULL DEFAULT 0,
    used_at bigint NOT NULL
  );
  CREATE INDEX folders_by_owner ON folders (owner);
  CREATE INDEX folders_by_use ON folders (used_at) WHERE NOT lasting AND NOT expired;
  -- In both, "file" is the fingerprint of the path.
  CREATE TABLE folder_files (folder text, file bytea, path text NOT NULL, entry text NOT NULL, PRIMARY KEY (folder, file));
  CREATE TABLE folder_parts (folder text, file bytea, part integer, bytes bytea NOT NULL, PRIMARY KEY (folder, file, part));

  -- Whoever has the token may save the conversation's folders.
  CREATE TABLE folder_claims (
    conversation text PRIMARY KEY,
    token text NOT NULL,
    node text NOT NULL,
    arrival text NOT NULL,
    notes text
  );
`;
