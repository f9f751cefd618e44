/** The main path of each view in Firefox and WebKit, as they are installed, through WebDriver. */

import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

import { expect, test } from "@playwright/test";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";

import type { Answer, Estimate } from "../../src/engine/protocol";
import { AUDIT, ONE_KING, OPENING, command } from "../support";

const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(name, async ({ baseURL: served }, { outputDir }) => {
    test.slow();
    const baseURL = served ?? "";
    const port = Number(new URL(baseURL).port) + 1;
    const server = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    try {
      const address = `http://127.0.0.1:${port}`;
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 30_000 });
      const browser = await new Builder()
        .usingServer(address)
        .withCapabilities(capabilities)
        .build();
      try {
        mkdirSync(outputDir, { recursive: true });
        await browser.manage().window().setRect({ width: 1280, height: 900 });
        await browser.get(baseURL);
        await mainPaths(browser, outputDir);
      } finally {
        writeFileSync(`${outputDir}/last.png`, await browser.takeScreenshot(), "base64");
        await browser.quit();
      }
    } finally {
      server.kill();
    }
  });
}

async function mainPaths(browser: WebDriver, pictures: string): Promise<void> {
  const find = (selector: string) => browser.findElement(By.css(selector));
  const eventually = (check: () => Promise<unknown>) => expect(check).toPass({ timeout: 90_000 });
  const click = (selector: string) => eventually(() => find(selector).click());
  const press = (label: string) =>
    eventually(() =>
      browser.findElement(By.xpath(`//*[self::a or self::button][.="${label}"]`)).click(),
    );
  const see = (selector: string, text: string) =>
    eventually(async () =>
      expect(await find(selector).getAttribute("textContent")).toContain(text),
    );
  const exists = (selector: string) => eventually(() => find(selector));
  const load = async (text: string) => {
    await click("textarea");
    await find("textarea").sendKeys(Key.chord(Key.CONTROL, "a"));
    await find("textarea").sendKeys(text, Key.ENTER);
  };
  const look = async (name: string) => {
    writeFileSync(`${pictures}/${name}.png`, await browser.takeScreenshot(), "base64");
    const audit = `${AUDIT}.then(arguments[0])`;
    expect(await browser.executeAsyncScript(audit)).toEqual([]);
  };

  await test.step("a refutation is walked", async () => {
    await exists("[data-verdict=unreachable]");
    await click(".tree li:nth-child(2) button");
    await see(".step", "Before");
    await look("refutation");
  });

  await test.step("a drag edits, and Undo and Back return", async () => {
    await press("Pawn-drop mate");
    await exists('.guilty[data-square="1b"]');
    const [from, to] = [await find('[data-square="1c"]'), await find('[data-square="2c"]')];
    await browser.actions().move({ origin: from }).press().move({ origin: to }).release().perform();
    await exists("[data-verdict=reachable]");
    await click("[aria-label=Undo]");
    await exists("[data-verdict=unreachable]");
    await click("[aria-label=Redo]");
    await exists("[data-verdict=reachable]");
    await browser.navigate().back();
    await exists("[data-verdict=unreachable]");
  });

  await test.step("typed text gets the command's game, which a reload keeps", async () => {
    const [answer] = command<Answer>(["check", "--proof"], OPENING);
    const settled = `.length[aria-busy=false][data-plies="${answer?.proof?.length}"]`;
    await load(OPENING);
    await exists(settled);
    await browser.navigate().refresh();
    await exists(settled);
    await click(".game [aria-label=Back]");
    await exists(".square.moved");
    await look("game");
  });

  await test.step("a missing king is tried on a square", async () => {
    await load(ONE_KING);
    await exists(".particulars select");
    await click('[data-square="5e"]');
    await exists(".tree li:nth-child(2)");
  });

  await test.step("Ctrl+V works after a drop-down", async () => {
    await click("textarea");
    await find("textarea").sendKeys(Key.chord(Key.CONTROL, "a"));
    await find("textarea").sendKeys(Key.chord(Key.CONTROL, "c"));
    await press("Losing a move");
    await exists("[data-verdict=reachable]");
    await find(".source select").sendKeys(Key.chord(Key.CONTROL, "v"));
    await exists("[data-verdict=unreachable]");
  });

  await test.step("a last move is taken back", async () => {
    await press("Last moves");
    await click(".ways button");
    await exists(".trail .chip");
    await look("last-moves");
  });

  await test.step("a problem is solved", async () => {
    await press("A cooked one");
    await exists(".solved[data-verdict=cooked][aria-busy=false]");
    await press("Game 2");
    await look("solve");
  });

  await test.step("clues are counted", async () => {
    await press("Clues");
    await exists(".deducing .solved[data-verdict=sound][aria-busy=false]");
    await press("A position");
    await see(".findings", "12 games");
    await look("clues");
  });

  await test.step("the count is told and estimated, also in Japanese", async () => {
    const [estimate] = command<Estimate>(["estimate", "--samples=100000"]);
    await press("How many can?");
    await see(".answer", "70 digits");
    await exists(`[data-estimate="${estimate?.estimate}"]`);
    await press("日本語");
    await see(".bounds", "篠田");
    await look("count");
  });
}
