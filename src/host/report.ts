/** What one of the host's tools has to say. */
export interface ToolReport {
  readonly ok: boolean;
  readonly text: string;
  readonly result: object;
}

/** Prints a report, as JSON in the shape of any command's if that is asked for, and returns the exit code. */
export function printReport({ ok, text, result }: ToolReport, json: boolean): number {
  console.log(json ? JSON.stringify({ ok, result, dice: [], text }) : text);
  return ok ? 0 : 1;
}
