import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat } from "rummy-client";
import { FakeServer } from "./fakes.js";

const READ = "GET games/g/messages?mark_read=false";
const pageOf = (ids, more = {}) => ({ items: [...ids].map((id) => ({ id, text: id })), ...more });
const idsOf = (chat) => chat.messages.map(({ id }) => id).join("");

/** Returns a chat that holds `b` and `c`, with `a` on an earlier page, and what it has told of since. */
async function liveChat(server) {
  const told = [];
  const chat = new Chat(server.client, { gameId: "g" }, { onMessage: ({ id }) => told.push(id) });
  const first = pageOf("cb", { next_cursor: "b", unread_messages: 2 });
  await server.answer(READ, 200, first);
  await server.skip(1);
  await server.answer("POST socket-tickets", 201, { url: "ws://server" });
  await server.push({ type: "ready" });
  await server.answer(READ, 200, first);
  return { chat, told };
}

test("a gap of more than a page is read back, and each message is told once and in order", async (t) => {
  const server = new FakeServer(t);
  const { chat, told } = await liveChat(server);
  await server.push({ type: "message", game_id: "other" });
  await server.push({ type: "club_message", club_id: "other" });
  assert.deepEqual(server.lines, []);
  await server.push({ type: "message", game_id: "g" });
  await server.answer(READ, 200, pageOf("fe", { next_cursor: "e", unread_messages: 5 }));
  await server.answer("GET games/g/messages?cursor=e", 200, pageOf("dc", { next_cursor: "c" }));
  assert.deepEqual([told.join(""), idsOf(chat), chat.unread], ["def", "bcdef", 5]);
  chat.loadEarlier();
  await server.answer("GET games/g/messages?cursor=b", 200, pageOf("a"));
  assert.deepEqual([told.join(""), idsOf(chat), chat.hasEarlier], ["def", "abcdef", false]);
});

test("a mark that got no answer is sent again, and a message that is now hidden goes", async (t) => {
  const server = new FakeServer(t);
  const { chat } = await liveChat(server);
  chat.markRead();
  await server.answer("GET games/g/messages?mark_read=true");
  await server.skip(60_000);
  await server.answer("GET games/g/messages?mark_read=true", 200, pageOf("ca"));
  assert.deepEqual([idsOf(chat), chat.unread], ["ac", 0]);
});

test("a refusal closes the chat", async (t) => {
  const server = new FakeServer(t);
  const chat = new Chat(server.client, { clubId: "c" });
  await server.answer("GET clubs/c/messages?mark_read=false", 403, { code: "chat_disabled", status: 403 });
  await server.skip(60_000);
  assert.deepEqual([chat.error.code, server.lines], ["chat_disabled", []]);
});
