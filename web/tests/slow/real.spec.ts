import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import type { Answer } from "../../src/engine/protocol";
import { START, command, test } from "../support";

const TABLE = new URL("../../../../shared/games/real-positions.tsv", import.meta.url);

test("the game to each shared real position is as short as the command's", async ({ ui }) => {
  test.setTimeout(2 * 3600_000);
  const rows = readFileSync(TABLE, "utf8").trim().split("\n").slice(1);
  const answers = command<Answer>(
    ["check", "--proof"],
    rows.map((row) => row.split("\t")[0]).join("\n"),
  );
  expect(answers).toHaveLength(300);
  await ui.open(START);
  const lengths = [];
  for (const { sfen, proof } of answers) {
    await ui.paste(sfen ?? "");
    await ui.expectPosition(sfen ?? "");
    await ui.expectVerdict("reachable");
    lengths.push({ sfen, page: await ui.settledPlies(), command: proof?.length ?? 0 });
    if (lengths.length % 25 === 0) console.log(`${lengths.length} of ${answers.length} compared`);
  }
  const same = lengths.filter(({ page, command }) => page === command).length;
  const longer = lengths.filter(({ page, command }) => page > command);
  console.log(`of ${lengths.length} games, ${same} are as long and ${longer.length} longer`);
  expect(longer).toEqual([]);
});
