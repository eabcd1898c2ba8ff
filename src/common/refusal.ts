import type { Reply } from '../reply.js';

/** An error that the user is meant to read, in private. It says what is wrong and how to fix it. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';
}

/** A refusal of one value. The field may be a command's option, a spreadsheet's column or a form's box. */
export class FieldRefusal extends Refusal {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field}: ${problem}`);
  }
}

/** A refusal that comes with a menu or buttons that offer a way forward. */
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
  return typed === undefined ? undefined : withRefusalsInField(field, () => read(typed));
}

export function withRefusalsInField<Value>(field: string, work: () => Value): Value {
  return catchRefusal(work, (refusal) => {
    throw refusal instanceof FieldRefusal ? refusal : new FieldRefusal(field, refusal.message);
  });
}

/** Runs `work`. If it throws a refusal, this returns the result of `handle`. Any other error is thrown again. */
export function catchRefusal<Value, Fallback>(
  work: () => Value,
  handle: (refusal: Refusal) => Fallback,
): Value | Fallback {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return handle(error);
    throw error;
  }
}

/** Returns the result of `read`, or undefined if it throws a refusal. */
export function unlessRefused<Value>(read: () => Value): Value | undefined {
  return catchRefusal(read, ignoreRefusal);
}

export function isAccepted(read: () => unknown): boolean {
  return !(catchRefusal(read, (refusal) => refusal) instanceof Refusal);
}

/** Pass this to `catch` to turn a refusal into `undefined`. Any other error is thrown again. */
export function ignoreRefusal(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

/** A problem with the database that the host has to fix, so it is logged as well as shown. */
export class StoreError extends Refusal {
  override readonly name: string = 'StoreError';
}
