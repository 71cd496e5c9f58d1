/** Quotes a word for a POSIX shell. */
export const shellWord = (word: string) =>
  /^[\w+,./:@%-][\w+=,./:@%-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Quotes a path, which mustn't be taken for a flag. */
export const shellPath = (path: string) => shellWord(path.startsWith("-") ? `./${path}` : path);

/** The fnmatch pattern that matches `name` alone. */
export const literalGlob = (name: string) => name.replace(/[\\*?[]/g, "\\$&");
