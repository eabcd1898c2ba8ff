import { z } from 'zod';
import { sealOf } from '../../campaign/mortality/fate.js';
import { listOf } from '../../input/schema.js';
import {
  characterBasics,
  checkLine,
  day,
  dice,
  type ExportFormat,
  fateSchema,
  longText,
  MAX_STEPS,
  opening,
  sha256,
} from './parts.js';

// Format version 1, as commit 4dc6771 released it. It is never edited.

const working = listOf(z.object({ dice: dice.optional(), meaning: longText, value: longText.optional() }), MAX_STEPS);
const fate = fateSchema(working);

const character = characterBasics
  .extend({
    seal: sha256.nullable(),
    revealed: fate.nullable(),
    fate: fate.nullable(),
    checks: z.object({ line: checkLine, due: day.nullable() }).nullable(),
  })
  .refine((each) => (each.fate === null) !== (each.checks === null), 'must have either a fate or checks')
  .refine((each) => (each.fate && sealOf(each.fate.opening)) === each.seal, 'has a fate that does not match its seal');

/** A version 1 event is a sentence of text. Events of the kind `fate` are shown only to GMs. */
const event = z.object({
  day,
  kind: z.enum('added aged line check magic died raised edited removed sealed revealed fate undone'.split(' ')),
  text: longText,
  working: working.optional(),
  seal: sha256.optional(),
  opening: opening.optional(),
  hidden: z.boolean().optional(),
});

export type RollStepsV1 = z.output<typeof working>;
export type FateV1 = z.output<typeof fate>;
export type CharacterV1 = z.output<typeof character>;
export type EventV1 = z.output<typeof event>;

export function formatV1(): ExportFormat {
  return { character, event };
}
