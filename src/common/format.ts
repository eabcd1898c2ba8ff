/** Formats 1327 as "1,327", whatever the host's locale. */
export function formatNumber(value: number): string {
  const digits = String(Math.abs(value));
  return (value < 0 ? '−' : '') + (digits.length > 3 ? digits.replace(/\B(?=(\d{3})+$)/g, ',') : digits);
}

export function formatSigned(value: number): string {
  return value > 0 ? `+${formatNumber(value)}` : formatNumber(value);
}

export function pluralise(count: number, one: string, many: string = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function formatList(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Cuts text to a length in UTF-16 units, but never in the middle of a character. */
export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…` : text;
}

/** Lists the first few of some names, or of some things that have names, and says how many more there are. */
export function shortNameList(all: readonly (string | { readonly name: string })[], max: number = 15): string {
  const names = all.slice(0, max).map((each) => (typeof each === 'string' ? each : each.name));
  return formatList(all.length > max ? [...names, `${formatNumber(all.length - max)} more`] : names);
}

export function namesOf(things: readonly { readonly name: string }[]): string[] {
  return things.map(({ name }) => name);
}
