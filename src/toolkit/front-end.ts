/** Describes how Discord and the terminal differ. Commands check these flags, and never which front end it is. */
export interface FrontEnd {
  /** The front end prints each command's result and dice as JSON. */
  readonly wantsJson: boolean;
  readonly hasButtons: boolean;
  /** Messages go to channels and DMs, so they are saved with their change and sent afterwards. */
  readonly hasChannels: boolean;
  /** Users give their own names and can read the database anyway, so the limits on one user do not apply. */
  readonly isTrusted: boolean;
}

export const DISCORD: FrontEnd = { wantsJson: false, hasButtons: true, hasChannels: true, isTrusted: false };
export const TERMINAL: FrontEnd = { wantsJson: true, hasButtons: false, hasChannels: false, isTrusted: true };
