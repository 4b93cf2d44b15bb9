// What build.js defines.

/** The language of this script, such as "de". */
declare const LANGUAGE: string;
/** For start.js: the name of the page's script in each language. */
declare const SCRIPTS: Record<string, string>;

declare const trustedTypes:
  | { createPolicy(name: string, rules: { createScriptURL(url: string): string }): typeof rules }
  | undefined;
