/** Describes how Discord and the terminal differ. Commands check these flags, and never which front end it is. */
export interface FrontEnd {
  /** The front end prints each command's result and dice as JSON. */
  readonly wantsJson: boolean;
  readonly hasButtons: boolean;
  readonly hasChannels: boolean;
  /** Posts and DMs are saved with their change, and sent afterwards. */
  readonly queuesMessages: boolean;
  /** The front end's users can read the database anyway, so the limits on one user do not apply. */
  readonly isTrusted: boolean;
  /** A user is a name, and not an id. */
  readonly knowsUsersByName: boolean;
}

export const DISCORD: FrontEnd = {
  wantsJson: false,
  hasButtons: true,
  hasChannels: true,
  queuesMessages: true,
  isTrusted: false,
  knowsUsersByName: false,
};

export const TERMINAL: FrontEnd = {
  wantsJson: true,
  hasButtons: false,
  hasChannels: false,
  queuesMessages: false,
  isTrusted: true,
  knowsUsersByName: true,
};
