// What a cell or a row holds, however a spreadsheet or another tool spelled it.

export type Cells = readonly string[];

/** A title in lower case, with spaces between its words, and without its unit. */
export function titleOf(cell = ""): string {
  return cell
    .normalize()
    .replace(/(\p{Ll}{2})(\p{Lu}\p{Ll}|ID\b)/gu, "$1 $2")
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/[\s_"*:#.-]+/g, " ")
    .trim();
}

/** An empty row or a comment. A spreadsheet's error, such as `#DIV/0!`, is no comment. */
export function isBlank(cells: Cells): boolean {
  return (
    cells.every((cell) => cell.trim() === "") ||
    (cells.length === 1 && /^(#(?![A-Z][A-Z/0]+[!?]$|N\/A$)|```)/.test(cells[0]))
  );
}

/** Without the empty cells at its end. */
export function filled(cells: Cells): Cells {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== "") + 1);
}

export function isNumber(cell: string): boolean {
  return wholeNumber(cell) >= 0;
}

/** How other tools write that there is no value. */
export function isMissing(cell: string): boolean {
  return /^(|na|nan|n\/a|#n\/a|null|none)$/i.test(cell.trim());
}

/** A whole number as a spreadsheet may spell it (`57`, ` 57.0`, `57,00`, `1 234`), or `NaN`. */
export function wholeNumber(cell: string | undefined): number {
  let value = 0;
  if (!cell) return Number.NaN;
  for (let at = 0; at < cell.length; at++) {
    const digit = cell.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return spelledNumber(cell.trim().replace(/^['+]/, ""));
    value = 10 * value + digit;
  }
  return value;
}

function spelledNumber(text: string): number {
  // 1,000 and 57.000 are left out: each is one number in France and another in England.
  if (/^\d+[.,]000$/.test(text) && !/^0|^\d{4}/.test(text)) return Number.NaN;
  if (/^\d+([.,]0*)?$/.test(text)) return Number.parseInt(text, 10);
  const grouped = /^([1-9]\d{0,2}([\s',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/.exec(text);
  if (grouped) return Number(grouped[1].replace(/\D/g, ""));
  const scientific = /^\d+([.,]\d+)?e\+?\d+$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
  return Number.isInteger(scientific) ? scientific : Number.NaN;
}
