// What a game's own screens are given to work with. See docs/http-api.md.

import { button, figure, h, pretty } from "../dom.js";
import { counterIcon } from "../map/counters.js";
import { mapOf } from "./bulletins.js";
import { eventLine } from "./journal.js";

export function kitFor(table) {
  return {
    h,
    button,
    figure,
    pretty,
    counterIcon,
    mapOf,
    seat: table.seat.number,
    seats: table.seat.standing.seats,
    eventLine: (event) => eventLine(event, table.rules),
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
