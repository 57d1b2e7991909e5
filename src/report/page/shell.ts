import { Html, html } from "./html.js";
import { STYLESHEET } from "./stylesheet.js";

/** A whole page, which needs nothing from outside itself. */
export function pageOf(title: string, body: Html): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Html(STYLESHEET)}</style>
</head>
<body>
<h1>${title}</h1>
${body}
</body>
</html>
`.text;
}

export function commandBlock(command: string | null): Html {
  return command
    ? html`<pre aria-label="The command that reproduces this run">${command}</pre>`
    : html`<p>A strategy was passed as a function, so no command reproduces this run.</p>`;
}
