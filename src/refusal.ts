import type { Reply } from './reply.js';

/** The one error that a user is meant to read. Its message names the cause and the mend, and is shown in private. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';
}

/** A refusal of one value. The field is an option to a command, a column to a spreadsheet and a box to a form. */
export class FieldRefusal extends Refusal {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field}: ${problem}`);
  }
}

/** A refusal that comes with a way forward: a menu that sends a form again with a choice, or some buttons. */
export class RefusalWithControls extends Refusal {
  constructor(
    message: string,
    readonly controls: Pick<Reply, 'menu' | 'buttons'>,
  ) {
    super(message);
  }
}

/** Throws a refusal for the user to read. `cause` is a failure that led to it, which is logged for the host. */
export function refuse(message: string, cause?: unknown): never {
  throw new Refusal(message, { cause });
}

export function refuseField(field: string, problem: string): never {
  throw new FieldRefusal(field, problem);
}

/** Reads one field's value, if it was given. A refusal from the reader becomes a refusal of that field. */
export function readField<Value>(
  field: string,
  typed: string | undefined,
  read: (typed: string) => Value,
): Value | undefined {
  return typed === undefined ? undefined : inField(field, () => read(typed));
}

export function inField<Value>(field: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof FieldRefusal)) refuseField(field, error.message);
    throw error;
  }
}

/** Whether a reader accepts its text without a refusal. It is for a box that may hold either of two things. */
export function isAccepted(read: () => unknown): boolean {
  try {
    read();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** For `catch`, where a refusal just means that there is nothing to give. Any other error is thrown on. */
export function ignoreRefusal(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}
