// The server makes `rules.js`, so it is no file in the page's folder.

export const labyrinthRules: Wire.LabyrinthRules;

/** The most of a picked file that the server will decode. */
export const maxFileBytes: number;
