// The first screen of a browser that has no player: a new one, one that has forgotten, or one that was signed out.

import { openSignIn } from "../later.js";
import { recoverPlayer, signUp, wasSignedOut } from "../net/player.js";
import { h } from "../ui/dom.js";
import { errorLine } from "../ui/shell.js";
import { button, form } from "../ui/widgets.js";
import * as say from "./home.en.json";
import { announcement, config, footer, masthead, nameField } from "./masthead.js";

/** @param {string} place What the address names, such as "join". @param {() => void} onDone */
export function welcomeScreen(place, onDone) {
  const enter = async (/** @type {Record<string, string>} */ { name }) => {
    await signUp(name);
    onDone();
  };
  const isInvited = place === "join";
  const lead = isInvited ? say.invited : place === "clubs" ? say.invitedToClub : say.lead;
  const hasGames = wasSignedOut() ? say.signedOut : place === "game" && say.gameOfAStranger;
  const signIn = button(hasGames ? "" : ".link", say.alreadyHaveGames, () => openSignIn(onDone));
  config.reload();
  recoverPlayer();
  return {
    view: () =>
      h(
        "main.page.welcome",
        masthead(),
        hasGames ? h("section.panel", h("p", hasGames), signIn) : h("p.centred", lead),
        form(
          ".panel",
          enter,
          nameField(),
          h("button.primary", isInvited ? say.seeTheTable : say.letsPlay),
          errorLine(),
        ),
        !hasGames && signIn,
        announcement(),
        footer(),
      ),
  };
}
