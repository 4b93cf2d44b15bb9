// Bringing a player's games to this browser, with a recovery key or a transfer code.

import { currentPlayer, signIn } from "../net/player.js";
import { OwnRefusal } from "../net/refusals.js";
import { h } from "../ui/dom.js";
import { codeIn } from "../ui/pasted.js";
import { attempt, openSheet } from "../ui/shell.js";
import { field, form } from "../ui/widgets.js";
import * as say from "./account.en.json";

const TRANSFER_CODE_LENGTH = 12;
const RECOVERY_KEY_LENGTH = 24;
const LONGEST_FILE = 10_000;

/** @param {() => unknown} onDone @param {string} [key] It is filled in, if a recovery link has led here. */
export function openSignIn(onDone, key) {
  const replaced = currentPlayer();
  const enter = async (/** @type {string} */ pasted) => {
    await signInWith(pasted, replaced?.id);
    onDone();
  };
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    attempt(async () => {
      const text = await target.files?.[0]?.slice(0, LONGEST_FILE).text();
      target.value = "";
      if (text !== undefined) await enter(text);
    });
  const typing = { name: "code", value: key, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  openSheet(say.signInTitle, () =>
    form(
      ".stack",
      ({ code }) => enter(code),
      !key && h("p", say.signInHelp),
      replaced && h("p.announcement", say.signInReplaces({ name: h("bdi", replaced.name) })),
      field(say.keyOrCode, typing),
      h("button.primary", say.signIn),
      !key &&
        h("label.button.file", say.openKeyFile, h("input", { type: "file", accept: ".txt,text/plain", onchange })),
    ),
  );
}

/** A sentence around a code can pass for a key, so both are tried. @param {string} pasted @param {string | undefined} replacedId */
async function signInWith(pasted, replacedId) {
  const [key, code] = [RECOVERY_KEY_LENGTH, TRANSFER_CODE_LENGTH].map((length) => codeIn(pasted, length));
  const withCode = () => signIn({ transfer_code: code }, replacedId);
  const isCode = code.length === TRANSFER_CODE_LENGTH;
  if (key.length !== RECOVERY_KEY_LENGTH) {
    if (!isCode) throw new OwnRefusal(say.neitherKeyNorCode);
    return withCode();
  }
  return signIn({ recovery_key: key }, replacedId).catch((refusal) =>
    isCode && !refusal.isUnsettled ? withCode().catch(() => Promise.reject(refusal)) : Promise.reject(refusal),
  );
}
