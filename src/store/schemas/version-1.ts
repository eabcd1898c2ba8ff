import { z } from 'zod';
import { sealOf } from '../../campaign/mortality/seal.js';
import { listOf } from '../../input/schema.js';
import type { CharacterV1, EventV1 } from '../version-1.js';
import {
  characterBasics,
  checkLine,
  day,
  dice,
  type ExportFormat,
  fateWith,
  MOST_STEPS,
  opening,
  sentence,
  sha256,
} from './parts.js';

const working = listOf(z.object({ dice: dice.optional(), meaning: sentence, value: sentence.optional() }), MOST_STEPS);
const fate = fateWith(working);

const character: z.ZodType<CharacterV1> = characterBasics
  .extend({
    seal: sha256.nullable(),
    revealed: fate.nullable(),
    fate: fate.nullable(),
    checks: z.object({ line: checkLine, due: day.nullable() }).nullable(),
  })
  .refine((each) => (each.fate === null) !== (each.checks === null), 'must have either a fate or checks')
  .refine((each) => (each.fate && sealOf(each.fate.opening)) === each.seal, 'has a fate that does not match its seal');

const event: z.ZodType<EventV1> = z.object({
  day,
  kind: z.enum('added aged line check magic died raised edited removed sealed revealed fate undone'.split(' ')),
  text: sentence,
  working: working.optional(),
  seal: sha256.optional(),
  opening: opening.optional(),
  hidden: z.boolean().optional(),
});

export function formatV1(): ExportFormat {
  return { character, event };
}
