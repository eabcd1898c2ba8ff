import type { z } from 'zod';
import type { Documents } from '../upgrade.js';
import type { ProgressV3, QuestionV3, ReplyV3, SettingsV3 } from './version-3-local.js';
import type { formatV4 } from './version-4.js';

// Nothing imports this file. It stops the build when a stored type and its format differ, in either direction: a field
// that only the type has would be dropped by an import, and a value that only the type has would make an export damaged.

/** A type with `readonly` taken off and every optional key present, so that a key which one side lacks is a difference. */
type ComparableShape<Type> = Type extends Uint8Array
  ? 'bytes'
  : Type extends readonly (infer Item)[]
    ? ComparableShape<Item>[]
    : Type extends object
      ? { -readonly [Key in keyof Required<Type>]: ComparableShape<Type[Key]> }
      : Type;

/** Compiles only if the first type is assignable to the second. The error names the field that differs. */
type AssertAssignable<_Narrow extends Wide, Wide> = true;

type NewestFormat = ReturnType<typeof formatV4>;

type CurrentTypes = ComparableShape<{
  character: Documents['character'];
  event: Documents['event'];
  settings: Required<Documents['settings']>;
  progress: Documents['progress'];
  question: Documents['question'];
  reply: Documents['reply'];
}>;

/** The same documents, as the format describes them. Actions and replaced values are checked through their parts. */
type FormatTypes = ComparableShape<{
  character: z.output<NewestFormat['character']>;
  event: z.output<NewestFormat['event']>;
  settings: SettingsV3;
  progress: ProgressV3;
  // Format 4 no longer stores a question's `earlier` questions.
  question: Omit<QuestionV3, 'earlier'>;
  reply: ReplyV3;
}>;

export type EveryLiveValueCanBeStored = AssertAssignable<CurrentTypes, FormatTypes>;
export type EveryStoredValueIsLive = AssertAssignable<FormatTypes, CurrentTypes>;
