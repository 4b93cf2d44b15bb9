import assert from "node:assert/strict";
import { test } from "node:test";
import { IllegalMove, RummyClient, StaleVersion } from "rummy-client";
import { asyncStorage, eventAt, FakeServer, frameAt, gameAt, settle } from "./fakes.js";

const MOVES = "POST games/g/moves";
const CHECK = "POST games/g/moves/check";
const PASS = [{ type: "pass" }];
const STALE = [409, { code: "stale_version" }];
const PLAYED = [200, { game: gameAt(4), events: [eventAt(4)] }];

function withStorage(t) {
  const [storage, whys] = [asyncStorage(), []];
  return { server: new FakeServer(t, { storage, onNotPlayed: ({ why }) => whys.push(why) }), storage, whys };
}

test("a move is saved first, and outlasts any number of failures", async (t) => {
  const { server, storage } = withStorage(t);
  const sending = server.client.outbox.send(gameAt(3), PASS);
  for (let attempt = 0; attempt < 20; attempt++) {
    await server.answer(MOVES, ...(attempt % 2 ? [] : [403, "<h1>Log in to this Wi-Fi</h1>"]));
    assert.equal(storage.items.size, 1);
    await server.skip(5000);
  }
  await server.answer(MOVES, ...PLAYED);
  assert.deepEqual([(await sending).game.version, storage.items.size], [4, 0]);
});

test("a move that cannot be saved is not sent", async (t) => {
  const storage = { ...asyncStorage(), setItem: () => Promise.reject(new Error("The disk is full.")) };
  const server = new FakeServer(t, { storage });
  await assert.rejects(server.client.outbox.send(gameAt(3), PASS), /disk is full/);
  assert.deepEqual(server.lines, []);
});

test("a stale move is renewed if its position is the same", async (t) => {
  const { server, whys } = withStorage(t);
  server.client.outbox.send(gameAt(2), PASS);
  await server.answer(MOVES, ...STALE);
  await server.answer("GET games/g", 200, { ...gameAt(2), version: 3 });
  const { body } = await server.answer(MOVES, ...PLAYED);
  assert.deepEqual([JSON.parse(body), whys], [{ expected_version: 3, actions: PASS }, []]);
});

const CAME_FIRST = {
  moved_on: gameAt(4),
  restored: gameAt(2),
  game_over: gameAt(4, { status: "cancelled" }),
  timed_out: gameAt(4, { you: { missed_turns: 1 } }),
};
for (const [why, game] of Object.entries(CAME_FIRST)) {
  test(`a stale move is dropped as ${why}`, async (t) => {
    const { server, storage, whys } = withStorage(t);
    const failing = assert.rejects(server.client.outbox.send(gameAt(3), PASS), StaleVersion);
    await server.answer(MOVES, ...STALE);
    await server.answer("GET games/g", 200, game);
    await failing;
    assert.deepEqual([server.lines, whys, storage.items.size], [[], [why], 0]);
  });
}

test("a saved move is sent once, by its own player alone, and a late refusal is told", async (t) => {
  const { server, whys } = withStorage(t);
  server.client.outbox.send(gameAt(3), PASS);
  await settle();
  const [{ init: first }] = server.waiting.splice(0);
  await new RummyClient("http://server", { ...server.options, token: "another" }).outbox.resumeAll();
  assert.deepEqual(server.lines, []);

  const { outbox } = new RummyClient("http://server", server.options);
  const resuming = Promise.all([outbox.resumeAll(), outbox.resumeAll()]);
  const again = await server.answer(MOVES, 422, { code: "opening_too_low" });
  await resuming;
  assert.deepEqual([again.body, server.lines, whys], [first.body, [], ["refused"]]);
});

test("saved moves are found in a storage whose keys are its own properties, as in localStorage", async (t) => {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Reflect.set(storage, key, value),
    removeItem: (key) => delete storage[key],
  });
  storage["app:move:g"] = JSON.stringify({ expected_version: 3, actions: PASS });
  storage["app:move:cut"] = '{"expected_ver';
  const server = new FakeServer(t, { storage, storagePrefix: "app:" });
  const resuming = server.client.outbox.resumeAll();
  await server.answer(MOVES, ...PLAYED);
  await resuming;
  assert.deepEqual([server.lines, Object.keys(storage)], [[], ["app:move:cut"]]);
});

test("a second move waits for the first, whose saved copy it would replace", async (t) => {
  const { server, storage } = withStorage(t);
  server.client.outbox.send(gameAt(3), PASS);
  server.client.outbox.send(gameAt(3), [{ type: "drop" }]);
  await settle();
  assert.deepEqual([server.lines, JSON.parse([...storage.items.values()][0]).actions], [[MOVES], PASS]);
  await server.answer(MOVES, ...PLAYED);
  assert.deepEqual(server.lines, [MOVES]);
});

test("staged actions build on each other, can be undone, and go when the round changes", async (t) => {
  const { server, storage } = withStorage(t);
  const { turn } = (await server.liveTable()).table;
  const [first, second] = ["K", "Q"].map((rank) => ({ type: "meld", cards: [`${rank}C`, `${rank}D`, `${rank}H`] }));
  turn.stage(first);
  turn.stage(second);
  const failing = assert.rejects(turn.stage({ type: "pass" }), IllegalMove);
  await server.answer(CHECK, 200, { valid: true, hand: ["2C", "3C"] });
  await server.answer(CHECK, 200, { valid: true, hand: ["2C"] });
  await server.answer(CHECK, 200, { valid: false, problem: { status: 422, code: "action_not_allowed" } });
  await failing;
  assert.deepEqual([turn.actions, turn.hand], [[first, second], ["2C"]]);

  turn.undo();
  await server.answer(CHECK, 200, { valid: true, hand: ["2C", "3C"] });
  await server.push(frameAt(4, { game: gameAt(4, { you: gameAt(3).you }) }));
  assert.deepEqual([turn.actions, storage.items.size], [[first], 1]);
  await server.push(frameAt(5));
  assert.deepEqual([turn.actions, turn.hand, storage.items.size], [[], ["AS"], 0]);
});
