import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stage } from "../../test/stage.ts";
import { whyNoSandbox } from "../index.ts";

test("this machine has sandboxes, and one without bubblewrap is told the fix", () => {
  expect(whyNoSandbox(process.env)).toBeUndefined();
  expect(whyNoSandbox({ PATH: "/nowhere" })).toContain("apt install bubblewrap");
});

test.each(["/var/tmp", "/tmp"])(
  "with a home in %s, a sandbox sees nothing of the host or of another",
  async (parent) => {
    const { open, write, user, workspaces } = stage({ parent });
    write("diary.txt", "owner-secret");
    writeFileSync(join(workspaces.open("chat:c:owner").directory, "notes"), "operator-secret");
    const [ana, bo] = [await open("ana"), await open("bo")];
    expect(
      await ana.run(
        'for f in notes ~/notes /tmp/notes /dev/shm/notes; do echo ana-secret > "$f"; done; cat notes',
      ),
    ).toBe("ana-secret");

    expect(
      await bo.run(
        `grep -rsI -e -secret --exclude-dir=node_modules ${user} /tmp /dev/shm /run/hooman /home /root; env | grep from-the-host`,
      ),
    ).toBe("");
    expect(await bo.run("cat /proc/[0-9]*/cmdline | tr '\\0' ' '")).not.toContain("vitest");
    expect(await bo.run("touch /usr/x /x /etc/x /run/hooman/x /dev/x 2>&1 | grep -c Read-only")).toBe("5");
    expect(await bo.run("node -p 6*7; whoami")).toBe("42\nagent");
  },
);

test("its files outlast it, and its /tmp lasts only while it is open", async () => {
  const { open, workspaces } = stage();
  const first = await open("ana");
  await first.run("echo kept > notes; echo kept > ~/notes; mkdir /tmp/d; echo passing > /tmp/d/notes");
  expect(await first.run("cat /tmp/d/notes; chmod 0 /tmp/d")).toBe("passing");
  first.release();
  await workspaces.close();
  expect(readdirSync(join(first.own, "../run"))).toEqual([]);
  expect(await (await open("ana")).run("cat notes ~/notes; test ! -e /tmp/d || echo left")).toBe(
    "kept\nkept",
  );
});

test("a repository appears as a clone of what is committed, and the owner's checkout stays as it is", async () => {
  const { open, write, git, user } = stage();
  const app = join(user, "app");
  write("app/index.js", "committed");
  git(app, "init");
  git(app, "add", ".");
  git(app, "commit", "-m", "First");
  write("app/staged.txt", "staged-secret");
  git(app, "add", ".");
  write("app/.env", "untracked-secret");
  const staged = git(app, "rev-parse", ":staged.txt").trim();
  const before = git(app, "status", "--short");

  const [ana, bo] = [await open("ana", app), await open("bo", app)];
  expect(
    await ana.run(`ls -A; git cat-file -e ${staged} || echo no object; test -e ${app} || echo no checkout`),
  ).toBe(".git\nindex.js\nno object\nno checkout");
  expect(
    await ana.run(
      "echo changed > index.js; git commit -qam Mine; find .git -type f -links +1; git log --format=%s",
    ),
  ).toBe("Mine\nFirst");
  expect(await bo.run("cat index.js")).toBe("committed");
  expect([git(app, "status", "--short"), readFileSync(join(app, "index.js"), "utf8")]).toEqual([
    before,
    "committed",
  ]);
});

test("any other cwd is read-only, and Hooman's home and the user's keys are hidden inside it", async () => {
  const { open, write, user } = stage();
  write("handbook.md", "shared");
  const hidden = [join(write(".ssh/id", "key-secret"), ".."), write(".netrc", "login-secret")];
  await (await open("bo")).run("echo bo-secret > notes");
  const ana = await open("ana", user, { hidden });
  expect(await ana.run("cat handbook.md; grep -rs -e -secret .")).toBe("shared");
  expect(await ana.run("touch new")).toContain("Read-only");
  expect(await ana.run(`echo mine > ${ana.directory}/notes; cat ${ana.directory}/notes`)).toBe("mine");
});

test("in a folder that it may write to, what the host would run stays read-only", async () => {
  const { open, write, user } = stage();
  const site = join(write("www/site/page.html"), "..");
  write("www/.envrc", "true");
  const projects = { folders: [site], settings: [".claude", ".mcp.json"] };
  const ana = await open("ana", site, { write: [join(user, "www")], projects });
  const attempts = [
    "echo x > .claude/settings.json",
    "echo x > .mcp.json",
    "echo x > .git/config",
    "echo x > ../.envrc",
    "mv .claude c",
    "mv ../site ../old",
  ];
  expect(
    await ana.run(
      `echo new > page.html; ${attempts.map((attempt) => `(${attempt}) 2>/dev/null && echo "${attempt}"`).join("; ")}`,
    ),
  ).toBe("");
  expect(readFileSync(join(site, "page.html"), "utf8")).toBe("new\n");
});

test("a link that a sandbox made is not followed by the host, nor mounted for the next sandbox", async () => {
  const { open, write, user, workspaces } = stage();
  const outside = join(write("private/keep", "owner-secret"), "..");
  const drop = join(write("drop/readme"), "..");
  const ana = await open("ana", undefined, { write: [drop] });
  await ana.run(
    `ln -s ${outside} ~/.agent; ln -s ${outside}/keep ~/settings; ln -s ${outside} ${drop}/docs; cd ..; rmdir ${ana.directory}; ln -s ${outside} ${ana.directory}`,
  );

  await ana.sandbox.put([{ to: "settings", text: "ours", overwrite: true }]);
  await expect(ana.sandbox.put([{ to: ".agent/keep", text: "ours", overwrite: true }])).rejects.toThrow(
    "could not be prepared",
  );
  writeFileSync(join(workspaces.open("chat:c:ana").directory, "from-host"), "");
  await expect(open("ana", undefined, { write: [drop] })).rejects.toThrow("could not be prepared");
  await expect(open("bo", undefined, { read: [join(drop, "docs")], untrusted: [drop] })).rejects.toThrow(
    "is a link",
  );
  expect([readdirSync(outside), readFileSync(join(user, "private/keep"), "utf8")]).toEqual([
    ["keep"],
    "owner-secret",
  ]);
});

test("a conversation takes its files along from the host, and gives none back", async () => {
  const { open, workspaces, write } = stage();
  const onHost = workspaces.open("chat:c:team");
  writeFileSync(join(onHost.directory, "plan.md"), "plan");
  symlinkSync(write("diary.txt", "owner-secret"), join(onHost.directory, "link"));
  mkdirSync(workspaces.attachmentsOf("chat:c:team"));
  const photo = join(workspaces.attachmentsOf("chat:c:team"), "photo");
  writeFileSync(photo, "photo");

  const team = await open("team");
  expect(
    await team.run(`cat plan.md ${photo}; cat link 2>/dev/null; mkdir .claude; rm -f ${photo} 2>/dev/null`),
  ).toBe("planphoto");
  expect([existsSync(join(onHost.directory, ".claude")), existsSync(photo)]).toEqual([false, true]);
});

test("put replaces settings and keeps history", async () => {
  const { open, write } = stage();
  const ana = await open("ana");
  const files = (text) => [
    { to: "a/settings", text, overwrite: true },
    { to: "a/b/history", from: write("history", text) },
  ];
  await ana.sandbox.put(files("1"));
  await ana.sandbox.put(files("2"));
  expect(await ana.run("cat ~/a/settings ~/a/b/history")).toBe("21");
});

test("one owner's conversations share a sandbox, and get their attachments there", async () => {
  const { open, write } = stage();
  const [first, second] = [
    await open("one", undefined, { owner: "ana" }),
    await open("two", undefined, { owner: "ana" }),
  ];
  expect(second.sandbox.id).toBe(first.sandbox.id);
  expect(second.directory).not.toBe(first.directory);
  const [{ path }] = await second.sandbox.deliver([{ path: write("in/123/photo", "photo"), copied: true }]);
  first.release();
  expect(await second.run(`cat ${path}`)).toBe("photo");
});

test("a file's size and the memory in use are capped", async () => {
  const { open } = stage();
  const ana = await open("ana", undefined, { limits: { fileSizeMB: 1, memoryMB: 600, processes: 200 } });
  await ana.run("head -c 3000000 /dev/zero > big");
  expect(statSync(join(ana.directory, "big")).size).toBe(2 ** 20);
  expect(await ana.run("grep 'Max processes' /proc/self/limits")).toMatch(/200 +200/);
  const hold = (megabytes) =>
    `node -e 'globalThis.b = Buffer.alloc(${megabytes} * 2 ** 20, 1); setTimeout(() => {}, 3000)'`;
  expect(await ana.run(hold(1700))).toMatch(/allocat/);
  expect(await ana.run(`${hold(350)} & ${hold(350)}; wait`)).toContain("more than its 600 MB");
});
