// Requests about the game on the table. Each names the revision that the player was looking at.

import { confirmed } from "./dialogs.js";
import { toast } from "./dom.js";
import { post, refusalIn } from "./link.js";

/**
 * @template {TableRequest} Asked
 * @param {Asked} body
 */
export const request = (body) => /** @type {Promise<Reply<Asked>>} */ (post("/api/table", body));

/**
 * The reply, or null once the player has been told why not.
 * @template {TableRequest} Asked
 * @param {Asked} body
 * @returns {Promise<Reply<Asked> | null>}
 */
export async function tried(body) {
  try {
    return await request(body);
  } catch (error) {
    const refusal = refusalIn(error);
    if (!refusal.confirm) toast(refusal.message);
    else if (await confirmed(refusal.question, refusal.message, refusal.confirm))
      return tried({ ...body, sure: true });
    return null;
  }
}

/**
 * @template {Command} Asked
 * @param {View} view
 * @param {Asked} body
 */
export const about = ({ game, revision }, body) =>
  /** @type {Promise<Reply<Asked> | null>} */ (tried({ ...body, game, revision }));
