/** The output of a host tool. `result` is what `--json` prints. */
export interface ToolReport {
  readonly ok: boolean;
  readonly text: string;
  readonly result: object;
}

/** Prints a report as text, or as JSON in the same shape as a command's. Returns the exit code. */
export function printReport({ ok, text, result }: ToolReport, json: boolean): number {
  console.log(json ? JSON.stringify({ ok, result, dice: [], text }) : text);
  return ok ? 0 : 1;
}
