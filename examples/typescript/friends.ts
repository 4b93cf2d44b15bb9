// Two players: one invites the other, they play a round of Gin from their home screens, and one offers a rematch.
import { Player, type Schemas, standings } from "./rummy.js";

const url = process.argv[2] ?? "http://127.0.0.1:8000";

function show(title: string, { counts, invitations = [], items }: Schemas["Inbox"]) {
  console.log(`${title}: ${counts?.your_turn} to play, ${counts?.invitations} to answer`);
  for (const { from, variant, rematch_of } of invitations) {
    console.log(`  ${from.name} invites you to ${rematch_of ? "a rematch" : variant}`);
  }
  for (const { variant, round_number, waiting_for, your_seat, last_event } of items) {
    const turn = waiting_for.includes(your_seat) ? "your turn" : "waiting";
    console.log(`  ${variant}, round ${round_number}, after ${last_event?.type}: ${turn}`);
  }
}

const [host, guest] = await Promise.all([Player.signUp(url, "Host"), Player.signUp(url, "Guest")]);
const { id } = await host.create({ variant: "gin", rules: { max_rounds: 1 } });
await host.invite(id, guest.id);

const home = await guest.home();
show("Guest", home);
let game = await guest.accept(home.invitations![0]!.game_id);
show("Host", await host.home());

while (game.status === "playing") {
  const player = game.seats[game.waiting_for[0]!]?.player_id === host.id ? host : guest;
  ({ game } = await player.move(await player.open(id), await player.hint(id)));
}
console.log(standings(game).join("\n"));

await host.rematch(id);
show("Guest", await guest.home());
