// Verifies a webhook as Standard Webhooks lays down. It needs Web Crypto, which servers have.

import type { ClubWebhookPayload, WebhookPayload } from "./generated/schemas.js";

const TOLERANCE_SECONDS = 300;

/** The request is forged, changed or too old. Answer it with 401. */
export class InvalidWebhook extends Error {
  override name = "InvalidWebhook";
}

/** Both a `Headers` and the plain object of Node.js or Lambda fit. */
export type WebhookHeaders = { get(name: string): string | null } | Record<string, string | string[] | undefined>;

/** Returns the payload of a genuine webhook. `body` must be exactly as it arrived, and not yet parsed. */
export async function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: WebhookHeaders,
): Promise<WebhookPayload | ClubWebhookPayload> {
  const secretBytes = fromBase64(`${secret ?? ""}`.trim().replace(/^whsec_/, ""));
  if (!secretBytes?.length) throw new TypeError("The secret must be the one that `setWebhook` returned.");
  if (typeof body !== "string" && !ArrayBuffer.isView(body)) {
    throw new TypeError("The body must be the text or the bytes that arrived, before any JSON parser.");
  }
  const text = typeof body === "string" ? body : new TextDecoder().decode(body);
  const timestamp = header(headers, "webhook-timestamp");
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw new InvalidWebhook("The webhook's timestamp is not within five minutes of now.");
  }
  const signed = new TextEncoder().encode(`${header(headers, "webhook-id")}.${timestamp}.${text}`);
  const key = await crypto.subtle.importKey("raw", secretBytes, { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
  for (const each of header(headers, "webhook-signature").split(" ")) {
    const signature = each.startsWith("v1,") && fromBase64(each.slice("v1,".length));
    if (signature && (await crypto.subtle.verify("HMAC", key, signature, signed))) return JSON.parse(text);
  }
  throw new InvalidWebhook("The webhook's signature does not match.");
}

function header(headers: WebhookHeaders, name: string): string {
  const value =
    typeof headers.get === "function"
      ? headers.get(name)
      : Object.entries(headers).find(([each]) => each.toLowerCase() === name)?.[1];
  if (!value) throw new InvalidWebhook(`The header ${name} is missing.`);
  return `${value}`;
}

function fromBase64(text: string) {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return undefined;
  }
}
