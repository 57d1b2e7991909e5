/** A game as the page needs it. `heat` has a string for each shot, with a digit for each cell. */
export interface PageGame {
  readonly title: string;
  readonly ships: number[][];
  readonly shots: number[];
  readonly answers: string[];
  readonly heat: string[];
  readonly ending: string;
}

export interface PageData {
  readonly columns: string[];
  readonly height: number;
  readonly games: PageGame[];
}

/** Runs in the reader's browser. Its source is copied into the page, so it must use nothing from outside itself. */
export function replayer({ columns, height, games }: PageData): void {
  const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
  const choice = element<HTMLSelectElement>("game");
  const slider = element<HTMLInputElement>("shot");
  const board = element<HTMLTableElement>("board");
  const heading = (row: HTMLTableRowElement, text: string): void => {
    row.appendChild(document.createElement("th")).textContent = text;
  };

  const letters = board.insertRow();
  for (const text of ["", ...columns]) heading(letters, text);
  const cells = Array.from({ length: height }, (_, at) => {
    const row = board.insertRow();
    heading(row, String(at + 1));
    return columns.map(() => row.insertCell());
  }).flat();

  function show(): void {
    const { ships, shots, answers, heat, ending } = games[choice.selectedIndex];
    const played = Number(slider.value);
    const order = new Map(
      shots
        .slice(0, played)
        .map((cell, at) => [cell, at + 1] as const)
        .reverse(),
    );
    const afloat = new Set(ships.flat());
    for (const [cell, view] of cells.entries()) {
      const shot = order.get(cell);
      view.textContent = String(shot ?? "");
      view.classList.toggle("ship", afloat.has(cell));
      view.classList.toggle("played", shot !== undefined);
      view.classList.toggle("last", cell === shots[played - 1]);
      view.style.setProperty("--belief", shot === undefined ? (heat[played]?.[cell] ?? "0") : "0");
    }
    const cell = shots[played - 1];
    const position = `${columns[cell % columns.length]}${Math.floor(cell / columns.length) + 1}`;
    const now =
      played === 0
        ? "Before the first shot."
        : `Shot ${played} of ${shots.length}: ${position}, ${answers[played - 1]}.`;
    element("status").textContent = played === shots.length ? `${now} ${ending}` : now;
    element("belief").hidden = heat.length === 0;
  }

  function go(shot: number): void {
    slider.max = String(games[choice.selectedIndex].shots.length);
    slider.value = String(shot);
    show();
  }

  for (const { title } of games) choice.add(new Option(title));
  const toEnd = (): void => go(games[choice.selectedIndex].shots.length);
  choice.addEventListener("change", toEnd);
  slider.addEventListener("input", show);
  element("restart").addEventListener("click", () => go(0));
  element("back").addEventListener("click", () => go(Number(slider.value) - 1));
  element("next").addEventListener("click", () => go(Number(slider.value) + 1));
  toEnd();
}
