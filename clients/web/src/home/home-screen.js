// Where a player starts: their games and invitations, and the ways into a new game.

import { showBadge } from "../alerts/installed.js";
import { homeOffers } from "../alerts/offers.js";
import { openRename } from "../later.js";
import { removalNotes } from "../lobby/removals.js";
import { asPlayer, currentPlayer } from "../net/player.js";
import { inWords } from "../net/refusals.js";
import { h } from "../ui/dom.js";
import { errorLine, repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { actionButton, panel, unreadBadge } from "../ui/widgets.js";
import { NO_CONNECTION } from "../ui/words.js";
import { gameEntries, isYourTurn } from "./game-entries.js";
import * as say from "./home.en.json";
import { Inbox } from "./inbox.js";
import { invitationsPanel } from "./invitations.js";
import { announcement, footer, holidayNote, masthead } from "./masthead.js";
import { computerPanel, friendsPanel } from "./ways-to-play.js";

const POLL_MS = 5000;

/** @param {boolean} isFirstScreen The page has just been loaded, which has used up half of the requests it may make. */
export function homeScreen(isFirstScreen) {
  const inbox = new Inbox(isFirstScreen);
  let refusal = "";
  const live = asPlayer.follow({
    async load() {
      await inbox.load();
      refusal = "";
      showBadge((inbox.active ?? []).filter(isYourTurn).length + inbox.invitations.length);
    },
    wants: (notice) => inbox.wants(notice),
    onChange() {
      live.enforceDeadlines(inbox.active ?? []);
      repaint();
    },
    onError: (error) => (refusal = inWords(error)),
    pollMs: POLL_MS,
    connectAfterMs: isFirstScreen ? POLL_MS : 0,
  });
  const clock = setInterval(repaint, 1000);

  /** Nothing can be pressed until the games are known, since they push all else down. */
  function body() {
    const offline = live.state === "offline" && h("p.note", NO_CONNECTION);
    if (refusal) return [h("p.panel", refusal), h("a.button", { href: "#account" }, say.account), footer()];
    if (!inbox.active) return offline || h("p.panel.placeholder.loading", say.loadingGames);
    const news = inbox.finished.filter((game) => inbox.isNews(game));
    return [
      offline,
      announcement(),
      holidayNote(),
      removalNotes(),
      invitationsPanel(inbox.invitations, () => live.refresh()),
      inbox.active.length > 0 && panel(common.yourGames, gameEntries(inbox.active)),
      news.length > 0 && panel(say.newlyEnded, gameEntries(news)),
      homeOffers(inbox.active, inbox.finished),
      computerPanel(),
      friendsPanel(),
      errorLine(),
      otherScreens(inbox.unreadInClubs),
      finishedGames(),
      footer(),
    ];
  }

  function finishedGames() {
    const showMore = () => {
      inbox.wantMoreFinished();
      return live.refresh();
    };
    const older = inbox.finished.filter((game) => !inbox.isNews(game));
    const more = inbox.hasMoreFinished && actionButton(".quiet", say.showMore, showMore);
    return (older.length > 0 || more) && panel(say.finished, gameEntries(older), more);
  }

  return {
    view: () => h("main.page.home", masthead(), playingAs(), body()),
    title: () => inbox.active?.some(isYourTurn) && say.yourTurn,
    stop() {
      live.close();
      clearInterval(clock);
    },
  };
}

const playingAs = () =>
  h(
    "p.playing-as",
    say.playingAs({ name: h("button.link", { onclick: () => openRename() }, h("bdi", currentPlayer()?.name)) }),
  );

/** @param {number} unreadInClubs */
const otherScreens = (unreadInClubs) =>
  h(
    "nav.pair.other-screens",
    { "aria-label": say.youAndOthers },
    h("a.button.counted", { href: "#clubs" }, say.clubs, unreadBadge(unreadInClubs)),
    h("a.button", { href: "#people" }, say.people),
    h("a.button", { href: "#leaderboards" }, say.leaderboards),
    h("a.button", { href: "#account" }, say.account),
  );
