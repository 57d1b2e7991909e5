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
