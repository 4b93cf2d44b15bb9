// Leaving a lobby frees a seat, but leaving a dealt game forfeits it. A player gets only what they were asked about.

import { isOver, RummyError } from "rummy-client";
import { asPlayer } from "../net/player.js";
import { askFirst } from "../ui/widgets.js";
import * as say from "./menu.en.json";

/** @param {Api.Game} game */
export const canLeave = (game) => !isOver(game) && game.seats[game.you?.seat ?? -1]?.left_reason !== "left";

/** @param {import("../play/game-screen.js").Table} table */
export function openLeaving(table) {
  const isAboutLobby = table.game.status === "lobby";
  const hasStarted = () => isAboutLobby && table.game.status !== "lobby";
  askFirst({
    title: say.askToLeave,
    words() {
      if (!canLeave(table.game)) return say.nothingToLeave;
      return hasStarted() ? say.startedMeanwhile : consequence(table.game);
    },
    // No button that forfeits may appear under a finger that was on its way to free a seat.
    isPossible: () => canLeave(table.game) && !hasStarted(),
    yes: say.leave,
    no: say.stay,
    async action() {
      try {
        await asPlayer.leaveGame(table.id, isAboutLobby ? { lobby_only: true } : {});
      } catch (error) {
        if (error instanceof RummyError && !error.isUnsettled) table.refresh();
        throw error;
      }
      location.hash = "";
    },
  });
}

/** @param {Api.Game} game */
function consequence({ status, seats, you, settings }) {
  const others = seats.filter((seat) => seat.seat !== you?.seat && !seat.has_left);
  const arePeopleLeft = others.some((seat) => !seat.bot);
  if (status === "lobby") return arePeopleLeft ? say.seatFreed : say.tableCloses;
  if (seats[you?.seat ?? -1].eliminated) return say.alreadyOut;
  const rating = you?.last_move_seq ? say.costsRating : say.costsNoRating;
  const sentences = [say.givingUp, settings.rated && rating, arePeopleLeft && others.length > 1 && say.computerPlaysOn];
  return sentences.filter(Boolean).join(" ");
}
