// The address of a review.

import { linkFor } from "../api.js";

/** With an `event` of the seat's journal, it is of the last battle that had begun by then. */
export const reviewLink = (tokens, event = "") => `${linkFor(tokens)}&review=${event}`;

/** From a table. Every seat at this screen goes along, with the one that is shown first. */
export function openReview({ seat, seats }, event) {
  const others = [...seats.values()].map(({ token }) => token).filter((token) => token !== seat.token);
  location.assign(reviewLink([seat.token, ...others], event));
}

/** From the list of saves. */
export function reviewMatch({ seats }) {
  location.assign(reviewLink(seats.map(({ token }) => token).filter(Boolean)));
}
