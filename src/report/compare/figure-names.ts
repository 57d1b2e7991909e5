/** The figures of every comparison. */
export const COMPARISON_FIGURES = ["distribution", "chance", "differences"] as const;

/** The figure that `--explain` adds. */
export const BREAKDOWN_FIGURE = "misses";

/** The name of each strategy's heat map, by its label. Any file system takes them, and tells them apart. */
export function heatMapNames(labels: readonly string[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    labels.map((label) => {
      const stem = `fired-${Array.from(label.normalize().replace(/[^\p{L}\p{N}_]+/gu, "-"))
        .slice(0, 50)
        .join("")}`;
      let name = stem;
      for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
      taken.add(name.toLowerCase());
      return [label, name];
    }),
  );
}
