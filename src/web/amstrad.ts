import { AmstradPlay, DEFAULT_OPPONENT, type Square } from "../play/amstrad.js";
import type { Note } from "../play/note.js";
import { shotsOf } from "../play/solo.js";
import { BUILT_INS, builtInStrategy, findBuiltIn } from "../strategies/catalogue.js";
import { onEntry } from "./entry-form.js";
import { byId, element, hostGames, paragraphs, query, say, setQuery, typeset } from "./page.js";
import { SeaTable } from "./sea-table.js";

const opponents = byId<HTMLSelectElement>("opponent");
let play: AmstradPlay;
let seas: { own: SeaTable; enemy: SeaTable } | undefined;
let speaker: AudioContext | undefined;

function start(seed: string): void {
  play = new AmstradPlay(say, seed, (game) => shotsOf(builtInStrategy(opponents.value), game));
  if (seas === undefined) drawFurniture();
  show([{ tone: "info", text: say.amstrad.intro }]);
}

/** What stays from one game to the next: the two grids, and the list of the fleet. */
function drawFurniture(): void {
  const direction = (): string => (byId<HTMLInputElement>("downwards").checked ? "Y" : "X");
  seas = {
    own: new SeaTable(
      byId("own"),
      play.grid,
      (position) => play.phase === "placing" && enter(position + direction()),
    ),
    enemy: new SeaTable(byId("enemy"), play.grid, (position) => play.phase === "firing" && enter(position)),
  };
  for (const { name, hulls } of play.fleetList) {
    const ship = element(
      "span",
      { className: "ship" },
      ...hulls.map((hull) => element("span", { className: hull })),
    );
    byId("fleet").append(element("li", {}, ship, name));
  }
}

async function enter(line: string): Promise<void> {
  if (play.phase === "over") return;
  const focused = document.activeElement as HTMLElement;
  const notes = await play.enter(line);
  show(notes);
  if (notes.some(({ tone }) => tone === "beep")) beep();
  if (focused !== byId("line") || focused.offsetParent === null) followThePlay();
}

/** Moves the focus to where the next move is made, so that a keyboard never has to look for it. */
function followThePlay(): void {
  if (play.phase === "placing") return;
  const next = { firing: "#enemy [tabindex='0']", answering: "#miss", over: "#notes" }[play.phase];
  document.querySelector<HTMLElement>(next)?.focus({ preventScroll: true });
}

function show(notes: readonly Note[]): void {
  const { own, enemy } = seas as NonNullable<typeof seas>;
  paintSea(own, play.ownSea());
  paintSea(enemy, play.enemySea());
  own.pick(play.incoming);
  enemy.pick(play.lastShot);
  byId("duel").dataset.phase = play.phase;
  opponents.disabled = play.phase !== "placing";
  byId("notes").replaceChildren(...paragraphs(notes));
  byId("question").textContent = typeset(play.question);
}

function paintSea(table: SeaTable, squares: readonly Square[]): void {
  for (const [cell, { sight, hull }] of squares.entries()) {
    const meaning = hull && sight === "unknown" ? say.sights.ship : say.sights[sight];
    table.paint(cell, `${sight} ${hull ?? ""}`.trim(), meaning);
  }
}

function beep(): void {
  speaker ??= new AudioContext();
  const tone = new OscillatorNode(speaker, { type: "square", frequency: 440 });
  tone.connect(new GainNode(speaker, { gain: 0.05 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.15);
}

opponents.append(...BUILT_INS.map(({ name }) => new Option(name)));
opponents.value = findBuiltIn(query.get("opponent") ?? "")?.name ?? DEFAULT_OPPONENT;
for (const word of ["auto", "hit", "miss"]) byId(word).addEventListener("click", () => enter(word));
opponents.addEventListener("change", () => setQuery("opponent", opponents.value));
hostGames(start, onEntry(enter));
