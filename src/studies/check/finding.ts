/** What one part of the contract showed. */
export interface Finding {
  check: string;
  status: "ok" | "warning" | "failed";
  detail: string;
}

export const ok = (check: string, detail: string): Finding => ({ check, status: "ok", detail });
export const warning = (check: string, detail: string): Finding => ({ check, status: "warning", detail });
export const failed = (check: string, detail: string): Finding => ({ check, status: "failed", detail });

export function anyFailed(findings: readonly Finding[]): boolean {
  return findings.some(({ status }) => status === "failed");
}
