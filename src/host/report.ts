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

/** Whether one check of the host's setup passed, failed or was skipped. It never holds a secret. */
export interface Finding {
  /** What was checked, in a word or two. */
  readonly check: string;
  /** A check is skipped when it needs something that has failed. */
  readonly status: 'pass' | 'fail' | 'skip';
  readonly detail: string;
  /** What to do about a failure. `doctor --json` prints it under this key. */
  readonly cure?: string;
}

export function passed(check: string, detail: string): Finding {
  return { check, status: 'pass', detail };
}

export function failed(check: string, detail: string, remedy: string): Finding {
  return { check, status: 'fail', detail, cure: remedy };
}

export function skipped(check: string, needs: string): Finding {
  return { check, status: 'skip', detail: `Not checked, since it needs ${needs}.` };
}
