// Requests about the game on the table. Each names the revision that the player was looking at.

import { confirmed } from "./dialogs.js";
import { toast } from "./dom.js";
import { post, Refused } from "./link.js";

export const request = (body) => post("/api/table", body);

/** The reply, or null once the player has been told why not. */
export async function tried(body) {
  try {
    return await request(body);
  } catch (refusal) {
    if (!(refusal instanceof Refused)) throw refusal;
    if (!refusal.confirm) toast(refusal.message);
    else if (await confirmed(refusal.message, refusal.confirm)) return tried({ ...body, sure: true });
    return null;
  }
}

export const about = ({ game, revision }, body) => tried({ ...body, game, revision });
