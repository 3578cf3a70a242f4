// What a game's own screens are given to work with. See docs/http-api.md.

import { complain } from "../api.js";
import { confirmed, sheet } from "../dialog.js";
import { button, figure, fill, h, pretty, svg } from "../dom.js";
import { mapOf } from "../journal/bulletins.js";
import { eventLine } from "../journal/journal.js";
import { counterIcon } from "../map/counters.js";
import { unitCard } from "../map/facts.js";
import { outline, sizeOf } from "../map/geometry.js";
import { HexMap } from "../map/hexmap.js";
import { openReview } from "../review/link.js";
import { toolbar } from "./toolbar.js";
import { showTerms } from "./victory.js";

export function kitFor(table) {
  return {
    ...companionKit(table),
    h,
    button,
    figure,
    pretty,
    counterIcon,
    unitCard,
    mapOf,
    match: table.seat.token.split(".")[0],
    seat: table.seat.number,
    seats: table.seat.standing.seats,
    eventLine: (event) => eventLine(event, table.rules),
    /** Opens the after-action review of the battle that the journal’s event belongs to. */
    review: (index) => openReview(table, index),
    fillIn: (form, values, fixed) => table.commands.fillIn(form, values, fixed),
    /** A button that gives the choice; it is disabled if there is none. */
    order: (choice, label = choice.label, attributes = {}) => {
      const advised = choice && table.hint?.actions[0] === choice.action;
      const own = {
        disabled: !choice,
        "data-key": choice?.action,
        "data-group": choice?.group,
        "data-advised": advised,
      };
      return button(label, () => table.commands.choose(choice), { ...own, ...attributes });
    },
  };
}

/** What a screen needs to take the whole page. */
function companionKit(table) {
  const { seat } = table;
  return {
    svg,
    fill,
    sheet,
    confirmed,
    showTerms,
    HexMap,
    outline,
    sizeOf,
    standing: () => seat.standing,
    journal: () => seat.journal,
    hint: () => table.hint,
    toolbar: () => toolbar(table),
    act: (action) => seat.act(action).catch(complain),
    submit: (form, data, onrefusal = complain) => seat.submit(form, data).catch(onrefusal),
    undo: () => table.commands.undo(),
    takeCommand: () => seat.takeBack().catch(complain),
  };
}
