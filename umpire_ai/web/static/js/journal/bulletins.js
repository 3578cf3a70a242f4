// Events that are shown as a sheet: the game's own, any that has a map, and the result.

import { sheet } from "../dialog.js";
import { h } from "../dom.js";
import { HexMap } from "../map/hexmap.js";
import { RESULT, showResult } from "../table/result.js";

export function mapOf(board) {
  const map = new HexMap({ whole: true });
  map.show(board);
  return h("figure.sheet-map", {}, h("figcaption", {}, board.title), map.element);
}

/** A function that shows the event's sheet, if it has one. */
export function bulletinFor(table, index) {
  const { journal } = table.seat;
  const event = journal[index];
  const own = table.screens.bulletins ?? {};
  const show = async ({ buttons = [], ...content }) => {
    const chosen = await sheet({ buttons: [...buttons, { label: "Continue" }], ...content });
    await chosen?.();
  };
  if (Object.hasOwn(own, event.kind)) return () => show(own[event.kind](journal, index, table.kit));
  if (event.kind === RESULT) return () => (table.coach.coaching ? table.coach.showEnding() : showResult(table));
  const withMap = () => ({
    title: "The umpire reports",
    wide: true,
    body: [h("p.lines", {}, event.text), mapOf(event.data.board)],
  });
  return event.data.board ? () => show(withMap()) : null;
}

/** Resolves once it has been read. */
export async function showBulletin(table, index, setScene) {
  const show = bulletinFor(table, index);
  if (!show) return;
  await setScene();
  await show();
}
