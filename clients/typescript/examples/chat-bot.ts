// A chat bot on the app routes. It keeps no map of games: each webhook says which channel its game belongs to.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type AppNotice, isOver, isYourTurn, RummyClient, verifyWebhook } from "rummy-client";
import { standings } from "./standings.js";

const app = new RummyClient(process.argv[2] ?? "http://127.0.0.1:8000", { token: process.env.RUMMY_APP_TOKEN });

const say = (channel: string | undefined, words: string) => console.log(`${channel}: ${words}`);

/** Does what the command "/gin @somebody" would. */
async function startGame(channel: string, users: string[]) {
  for (const external_id of users) await app.addAppPlayer({ external_id, name: `@${external_id}` });
  await app.createAppGame({ variant: "gin", players: users, external_ref: channel });
}

/** A real bot would show the user their hand in private, and send what they answer. */
async function prompt(externalId: string, id: string, channel: string | undefined) {
  const user = app.actingFor(externalId);
  let game = await user.getGame(id);
  if (isYourTurn(game)) say(channel, `@${externalId}, ${game.round ? "it is your turn." : "another round?"}`);
  while (isYourTurn(game)) {
    if (game.round) ({ game } = await user.outbox.send(game, (await user.getHint(id)).actions));
    else game = await user.decide(id, { round_number: game.last_round?.number ?? 1, choice: "play_on" });
  }
}

/** Notices can repeat or come late, so it goes by the game. Returns whether that is over. */
async function onNotice({ game_id: id, external_ids: users, external_ref: channel }: AppNotice): Promise<boolean> {
  for (const user of users) await prompt(user, id, channel);
  const game = await app.getAppGame(id);
  if (isOver(game)) say(channel, standings(game).join(", "));
  return isOver(game);
}

let work = Promise.resolve(false);
const server = createServer(async (request, response) => {
  const payload = await verifyWebhook(secret, await text(request), request.headers).catch(() => null);
  response.writeHead(payload ? 204 : 401, { Connection: "close" }).end();
  if (!payload || payload.type === "club_message") return;
  // The notices are handled one at a time, after the answer, since the server waits only 20 seconds for that.
  work = work.then((isDone) => isDone || onNotice(payload.data));
  if (await work) server.close();
});
await once(server.listen(0, "127.0.0.1"), "listening");

const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const { secret } = await app.setWebhook({ url, types: ["your_turn", "game_ended"] });
await startGame("#cards", ["one", "two"]);
