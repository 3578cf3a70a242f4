// How a review's figures are put.

import { pretty } from "../dom.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

/** A change of chance. The word “points” is kept for armies and scores. */
export function change(share) {
  const whole = Math.round(100 * share);
  return whole > 0 ? `+${whole}%` : whole < 0 ? `−${-whole}%` : "0%";
}

export const severity = ({ cost }) => (cost >= 0.15 ? "Blunder" : cost >= 0.06 ? "Mistake" : "Slip");

export const when = ({ period }, { turn }) => (turn ? `${pretty(period)} ${turn}` : "The set-up");

export const outcome = (score) => (score === 1 ? "Victory" : score === 0 ? "Defeat" : "A draw");

/** What decided it, from the sums of the dice and the orders. */
export function verdict({ chances, turns, judged }) {
  const opening = `You began with a chance of ${percent(chances[0])}.`;
  if (!judged) return opening;
  const whole = (share) => Math.round(100 * share);
  const dice = whole(turns.reduce((sum, turn) => sum + turn.dice, 0));
  const orders = whole(chances.at(-1)) - whole(chances[0]) - dice;
  const did = (amount) => (amount < 0 ? `took away ${-amount}%` : `added ${amount}%`);
  return `${opening} The dice ${did(dice)}, and the two sides’ orders ${did(orders)}.`;
}

export function luckWord(luck) {
  const size = Math.abs(luck);
  if (size < 0.1) return "about average";
  return `${size < 0.3 ? "" : "very "}${luck > 0 ? "lucky" : "unlucky"}`;
}
