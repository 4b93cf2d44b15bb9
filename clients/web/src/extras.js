// The phone's second script, with what no first screen needs. The first reaches these only through later.js.

// This keeps all of the first script in one file, which the two then share.
import "./main.js";

export { accountScreen } from "./account/account-screen.js";
export { openHoliday } from "./account/holiday.js";
export { openRename } from "./account/name.js";
export { openRecoveryKey } from "./account/recovery-key.js";
export { openSignIn } from "./account/signing-in.js";
export { openAlerts } from "./alerts/alerts-sheet.js";
export { renewSubscription } from "./alerts/subscribing.js";
export { clubScreen } from "./clubs/club-screen.js";
export { clubsScreen } from "./clubs/clubs-screen.js";
export { tournamentScreen } from "./clubs/tournament-screen.js";
export { reasonWords } from "./coach/reasons.js";
export { openGuide } from "./guide/guide.js";
export { openInviting } from "./lobby/invite-sheet.js";
export { openNewTable } from "./lobby/new-table.js";
export { publicTablesScreen } from "./lobby/public-tables-screen.js";
export { openQuickMatch } from "./lobby/quick-match.js";
export { callOffNote } from "./menu/calling-off.js";
export { openMenu } from "./menu/menu.js";
export { openPairing } from "./menu/sharing.js";
export { leaderboardScreen } from "./people/leaderboard-screen.js";
export { peopleScreen } from "./people/people-screen.js";
export { openPlayer } from "./people/player-sheet.js";
export * as notes from "./results/deal/shown.js";
export { resultView } from "./results/result-view.js";
export { openRound } from "./results/round-sheets.js";
export { openScoreSheet } from "./results/score-sheet.js";
export { TableTalk } from "./talk/table-talk.js";
