/** What stands in the cell of a formula that was saved without its result. */
export const NO_RESULT = '#FORMULA!';
