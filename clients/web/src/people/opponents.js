// The player's recent opponents, and those whom they have blocked.

import { collect } from "rummy-client";
import { WHOLE_PAGE } from "../net/lists.js";
import { asPlayer } from "../net/player.js";
import { Loading } from "../ui/loading.js";

export const fetchBlocked = () => collect(asPlayer.allBlocks(WHOLE_PAGE));

/** Leaves out whomever the player has blocked, since an invitation would never reach them. */
export const recentOpponents = () =>
  new Loading(async () => {
    const [{ items }, blocked] = await Promise.all([asPlayer.listOpponents(), fetchBlocked()]);
    return items.filter(({ id }) => !blocked.some((player) => player.id === id));
  });
