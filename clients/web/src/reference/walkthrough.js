// Adds to the document what a reader needs in order to try it from top to bottom.

export const FIRST_GAME = ["createPlayer", "createGame", "getGame", "getHint", "checkMove", "submitMove", "listEvents"];

const START_HERE = {
  name: "Start here",
  description:
    "Open each call in turn and press **Execute**; repeat `getHint` and `submitMove` to play on. Throughout this page, " +
    "an example's id, version, code or move that you leave as it is gives way to your own latest one, and your token " +
    "is sent for you. The answer shows what was sent.",
};

/** What the calls above an operation cannot have provided. */
const NEEDS = {
  "a table that waits for players: make one with `createGame` without `bots`, then another player with `createPlayer`":
    ["joinGame", "previewTable"],
  "a table of yours that has a free seat, and another player's id": ["invitePlayer", "withdrawInvitation"],
  "a table of yours that another player has joined, and that is not yet dealt": ["kickPlayer"],
  "a table for four in a game with partners, not yet dealt, and the id of a player there": ["choosePartner"],
  "a game in play, of a variant in which discards can be bought": ["setWishes"],
  "a game that has been dealt, and that you are ready to give up": ["offerCallOff", "withdrawCallOff"],
  "the `join_code` of a club that another player has made": ["joinClub"],
  "a club of yours that has another member, and their id": ["appointOrganiser", "dismissOrganiser", "removeClubMember"],
  "a club that you have finished with, since the calls below need one": ["leaveClub"],
  "a tournament that two players have entered": ["startTournament"],
  "a tournament that has started, and the `game_id` of one of its tables": ["awardTable", "voidTable"],
  "a game at a private table": ["sendMessage", "listMessages"],
  "a game to which you were invited": ["acceptInvitation", "declineInvitation"],
  "a round that has ended": ["decide", "getRound", "getReview", "watchRound"],
  "a game that has ended": ["rematch", "hideGame"],
  "the id of someone that you have played with": ["reportPlayer"],
  "a server with a sign-in provider, and an ID token from it": ["linkIdentity", "unlinkIdentity"],
  "a browser's push subscription, or a phone's token and a server with mobile push": ["registerPush", "unregisterPush"],
  "a webhook of your own in Discord or Slack, or a topic in ntfy": ["setAlerts", "sendTestAlert"],
  "an app token from `rummy apps create`, entered under **Authorize**": [
    "listAppPlayers",
    "listAppGames",
    "addAppPlayer",
    "putAppPlayer",
    "createAppGame",
    "getAppGame",
    "listAppGameEvents",
    "callOffAppGame",
    "setWebhook",
    "removeWebhook",
  ],
  "a player that you have finished with, since the calls below need one": [
    "deleteMe",
    "deleteMeAndRevokeApple",
    "signOutDevice",
  ],
};

/** @param {Viewer.Spec} spec */
export function withWalkthrough(spec) {
  for (const operation of Object.values(spec.paths).flatMap((methods) => Object.values(methods))) {
    if (FIRST_GAME.includes(operation.operationId)) operation.tags.push(START_HERE.name);
    const [need] = Object.entries(NEEDS).find(([, names]) => names.includes(operation.operationId)) ?? [];
    if (need) operation.description += `\n\n**To try this, you need** ${need}.`;
  }
  return { ...spec, tags: [START_HERE, ...spec.tags] };
}
