// Plays two rounds of Rommé against the computer. A real client would ask its player where this one plays the hint.
import { Player, standings } from "./rummy.js";

const ROUNDS = 2;

const player = await Player.signUp(process.argv[2] ?? "http://127.0.0.1:8000", "TypeScript");
let game = await player.create({ variant: "romme", bots: ["normal"] });
while (game.status === "playing" || game.status === "between_rounds") {
  if (game.status === "playing") {
    const outcome = await player.move(game, await player.hint(game.id));
    if (outcome.replayed) console.log(`The reply to version ${game.version} was lost, and the move counted once.`);
    game = outcome.game;
  } else {
    game = await player.decide(game, game.last_round!.number < ROUNDS ? "play_on" : "finish");
  }
}
console.log(standings(game).join("\n"));
