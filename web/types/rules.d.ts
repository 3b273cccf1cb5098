// The server makes `rules.js`, so it is no file in the page's folder.

export const labyrinthRules: Wire.LabyrinthRules;

/** The largest picked file that the server will decode. */
export const maxFileBytes: number;

/** The most text that `submit` takes, in UTF-8. */
export const maxSubmissionBytes: number;

/** The longest line that the server reads, in UTF-8. */
export const maxLineBytes: number;

/** The largest class list. */
export const maxListBytes: number;
