/** The one error that a user is meant to read. Its message names the cause and the mend, and is shown in private. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';
}

export function refuse(message: string): never {
  throw new Refusal(message);
}
