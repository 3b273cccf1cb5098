// The server makes `rules.js`, so it is no file in the page's folder.

export const labyrinthRules: Wire.LabyrinthRules;
