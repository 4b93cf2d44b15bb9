// Taking a copy of what the server keeps, and having it erased.

import { collect, pagesOf } from "rummy-client";
import { asPlayer, currentPlayer, deletePlayer } from "../net/player.js";
import { announce } from "../ui/shell.js";
import { actionButton, askFirst, button, panel } from "../ui/widgets.js";
import * as say from "./account.en.json";

export const ownDataPanel = () =>
  panel(say.yourData, actionButton("", say.download, download), button(".danger", say.deleteAccount, askToDelete));

async function download() {
  const pages = await collect(pagesOf((cursor) => asPlayer.exportMe({ cursor })));
  const { account } = pages[0];
  const games = pages.flatMap((page) => page.games);
  const blocks = pages.flatMap((page) => page.blocks);
  const reports = pages.flatMap((page) => page.reports);
  saveFile(say.dataFileName, "application/json", JSON.stringify({ account, games, blocks, reports }, null, 2));
  announce(say.downloaded);
}

/** @param {string} name @param {string} type @param {string} text */
export function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function askToDelete() {
  const id = currentPlayer()?.id;
  askFirst({
    title: say.deleteTitle,
    words: () => say.deleteEffect,
    yes: say.deleteForGood,
    no: say.keepIt,
    async action() {
      await deletePlayer(id);
      location.replace("#");
    },
  });
}
