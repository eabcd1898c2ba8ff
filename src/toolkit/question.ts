/** One answer to a question, which runs the command again with these extra options. */
export interface Amendment {
  readonly label: string;
  readonly options: Readonly<Record<string, string | boolean>>;
}

export interface OfferMenu {
  readonly placeholder: string;
  readonly choices: readonly Amendment[];
}

/** The menus and buttons with which the caller can change the command's options. The terminal shows none. */
export interface Offers {
  readonly menus?: readonly OfferMenu[];
  readonly buttons?: readonly Amendment[];
}

/** What a command asks before it does something that cannot be taken back. */
export interface Question extends Offers {
  readonly title: string;
  readonly text: string;
  /** The label of the confirm button. Without one, the caller can continue only by choosing an offer. */
  readonly label?: string;
  /** What the question is about. If that has changed by the time of the answer, the button is out of date. */
  readonly subject?: unknown;
  /** What going ahead would cost. If that has changed by the time of the answer, the question is asked again. */
  readonly stakes?: unknown;
}
