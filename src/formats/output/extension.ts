import { extname } from "node:path";

/** What we write, and the extension to give it. */
const EXTENSIONS = { CSV: ".csv", JSON: ".json", "JSON Lines": ".jsonl", HTML: ".html", text: ".txt" };

export type Format = keyof typeof EXTENSIONS;

const FORMAT_OF_FLAG: Readonly<Record<string, Format>> = {
  "--output": "CSV",
  "--summary": "CSV",
  "--trace": "JSON Lines",
  "--report": "HTML",
  "--bot-log": "text",
  "--save": "JSON",
  "--action-json": "JSON",
};

/** The extensions that promise a format. Others, such as `.txt` or `.out`, promise none. */
const PROMISING =
  /^\.(csv|tsv|json|jsonl|html|xml|ya?ml|md|xlsx?|ods|docx|parquet|feather|arrow|npy|pkl|rds|db|sqlite3?|pdf|png|jpe?g|svg|gz|bz2|xz|zst|zip)$/;
const SYNONYMS: Readonly<Record<string, string>> = { ".htm": ".html", ".ndjson": ".jsonl" };

/** The warning for a file whose extension promises another format than it will hold. */
export function formatWarning(
  flag: string,
  path: string | undefined,
  format: Format | undefined = FORMAT_OF_FLAG[flag],
): string | undefined {
  const given = extname(path ?? "").toLowerCase();
  const extension = SYNONYMS[given] ?? given;
  if (format === undefined || extension === EXTENSIONS[format] || !PROMISING.test(extension))
    return undefined;
  const other = extension === ".json" && format === "CSV" ? ", or use --json for a summary in JSON" : "";
  return `${flag} writes ${format}, though ${path} is named ${given}: end its name with ${EXTENSIONS[format]}${other}`;
}
