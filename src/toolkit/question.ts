/** A way to answer a question: run its command again, with these options as well. */
export interface Amendment {
  readonly label: string;
  readonly options: Readonly<Record<string, string | boolean>>;
}

export interface OfferMenu {
  readonly placeholder: string;
  readonly choices: readonly Amendment[];
}

/** What a question lets the caller settle in its own message. Only a front end with buttons shows them. */
export interface Offers {
  readonly menus?: readonly OfferMenu[];
  readonly buttons?: readonly Amendment[];
}

/** What a command asks before it does something that cannot be taken back. */
export interface Question extends Offers {
  readonly title: string;
  readonly text: string;
  /** The word on the button that goes ahead. There is none if only an offer can. */
  readonly label?: string;
  /** What the question is about. If that has changed by the time of the answer, the button is out of date. */
  readonly subject?: unknown;
  /** What going ahead would cost. If that has changed by the time of the answer, the question is asked again. */
  readonly stakes?: unknown;
}
