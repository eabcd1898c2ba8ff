/** The size of a random sample: a small one for `npm test`, and a large one for `npm run soak`. */
export function sampleSize(quick: number, thorough: number) {
  return process.env.SOAK ? thorough : quick;
}
