/** What a command asks before it does something that cannot be taken back. */
export interface Question {
  readonly title: string;
  readonly text: string;
  /** The word on the button that goes ahead. */
  readonly label: string;
  /** What the question is about. If that has changed by the time of the answer, the button is out of date. */
  readonly subject?: unknown;
  /** What going ahead would cost. If that has changed by the time of the answer, the question is asked again. */
  readonly stakes?: unknown;
  /** Scripts rely on the terminal going ahead without asking. */
  readonly skippedInScripts?: boolean;
}
