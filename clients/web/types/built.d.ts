// What build.js defines.

/** The language of this script, such as "de". */
declare const LANGUAGE: string;
/** For start.js: the names of the scripts in each language. */
declare const SCRIPTS: Record<string, Record<"phone" | "extras" | "tv", string>>;

declare const trustedTypes:
  | { createPolicy(name: string, rules: { createScriptURL(url: string): string }): typeof rules }
  | undefined;
