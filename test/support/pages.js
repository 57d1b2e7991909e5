import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.js";
import { ROOT } from "./cli.js";

export const PAGES = join(ROOT, "dist/pages");
export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

export const cell = (position, table = "") => `${table} [aria-label^="${position},"]`;

/** The means to read a game's page and to play on it. */
export function playing(page) {
  return {
    page,
    text: async (selector) => (await page.innerText(selector)).replace(/\s+/g, " "),
    async type(...lines) {
      await page.focus("#line");
      for (const line of lines) {
        await page.keyboard.insertText(line);
        await page.keyboard.press("Enter");
      }
    },
    /** Makes many moves at once, by script. On snakes and ladders each is a roll, and needs reduced motion. */
    skipThrough: (lines) =>
      page.evaluate(async (moves) => {
        const field = document.getElementById("line");
        for (const move of moves) {
          if (field) field.value = move;
          document.querySelector("#send, #roll").click();
          for (let step = 0; step < 30; step++) await undefined;
        }
      }, lines),
  };
}

/** Starts Chromium for a suite. Returns the function that opens a built page, on which any error fails the test. */
export function useBuiltPages() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  return async (address, { site = pathToFileURL(PAGES), before, ...options } = {}) => {
    const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    if (before) await context.addInitScript(before);
    const page = await context.newPage();
    const visit = (other) => page.goto(`${site}/${other}`);
    await visit(address);
    return { ...playing(page), visit };
  };
}
