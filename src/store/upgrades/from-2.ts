import type { Character } from '../../campaign/character.js';
import { mapStrings, mapValues } from '../../common/index.js';
import { hasNoncharacter, sanitiseText } from '../../input/normalise.js';
import { UNNAMED } from '../../input/schema.js';
import type { ReplacedValues } from '../documents.js';
import type { CharacterV2, ReplacedV2 } from '../schemas/version-2.js';

// Converts the documents of format version 2 to version 3.

const JSON_COLUMNS = ['struck', 'retired', 'parties', 'reminders', 'running', 'bound', 'rules', 'calendar'];

function settingFromColumn(value: string | number | null, column: string): unknown {
  if (column === 'locked') return value === 1;
  return JSON_COLUMNS.includes(column) ? JSON.parse(String(value)) : value;
}

/** Removes Unicode noncharacters. Version 2 allowed them in names, but they cannot be drawn in a picture. */
function withoutNoncharacters<Json>(json: Json): Json {
  if (!hasNoncharacter(JSON.stringify(json))) return json;
  const drop = (text: string): string => (hasNoncharacter(text) ? sanitiseText(text) || UNNAMED : text);
  // The calendar is skipped, because existing seals include the names of its months.
  return mapStrings(json, drop, ['calendar']);
}

/** Version 2 did not record if a death, pause or interlude was hidden, so each is hidden if the character is. */
function characterFromV2(character: CharacterV2): Character {
  const { hidden, death, pausedOn, interludes } = character;
  return withoutNoncharacters({
    ...character,
    death: death && { ...death, hidden },
    pauseHidden: hidden && pausedOn !== null,
    interludes: interludes.map((interlude) => ({ ...interlude, hidden })),
    weddings: [],
    house: null,
    prospects: null,
  });
}

function replacedFromV2({ settings, gms, characters }: ReplacedV2): ReplacedValues {
  return {
    settings: withoutNoncharacters(mapValues(settings, settingFromColumn)),
    gms,
    characters: mapValues(characters, (old) => old && characterFromV2(old)),
  };
}

export const FROM_VERSION_2 = {
  character: characterFromV2,
  settings: (settings: object): object => ({ together: false, pastReminders: [], ...withoutNoncharacters(settings) }),
  action: withoutNoncharacters,
  replaced: replacedFromV2,
  progress: (progress: object): object => ({ ...progress, missed: 0 }),
};
