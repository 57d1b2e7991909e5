import type { Html } from "./html.js";

/** A plot, for a page or for a file of its own. */
export interface Figure {
  /** Its file's name, without the extension. */
  readonly name: string;
  readonly svg: Html;
}

/** A figure as an SVG file. Outside a page it needs colours of its own. */
export function svgFile({ svg }: Figure): string {
  const paper = '<rect width="100%" height="100%" fill="#fff"/>';
  const whole = svg.text.replace(/^<svg(?:[^>"]|"[^"]*")*>/, (tag) => tag + paper);
  return `${whole.replaceAll('="var(--paper)"', '="#fff"')}\n`;
}
