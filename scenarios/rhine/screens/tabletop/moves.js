// Deploying, and the first confirmation: drag the platoons that moved.

import { dragToCorrect } from "./corrections.js";
import { about, chip, chips, choiceButton, orderButtons, pickers } from "./parts.js";

export function deployPanel(tablet) {
  const { kit, board } = tablet;
  const next = tablet.platoon(board.counters.find((counter) => counter.selected).id);
  // A double tap must not deploy the next platoon too.
  const deploy = (hex) => {
    if (tablet.isSettling) return;
    tablet.settle();
    tablet.enter("deployed", { hex: hex.label });
  };
  return {
    body: [
      about(tablet, next, kit.h("p", {}, new Map(next.counter.card).get("Teams"))),
      kit.h(
        "p.quiet",
        {},
        "Put the models on the table, and tap the plan where their middle is. Drag a marker to set it right.",
      ),
    ],
    marked: board.choices.map((choice) => choice.hex),
    grab: dragToCorrect(tablet),
    tap: deploy,
  };
}

export function movedPanel(tablet) {
  const { kit, board, plan } = tablet;
  const movers = tablet.platoons((platoon) => platoon.move);
  const picked = movers.find((platoon) => platoon.id === tablet.picked);
  const warnings = movers.filter(({ move }) => move.warning);
  const offTable = board.choices.filter((choice) => choice.counter && !tablet.platoon(choice.counter).hex);
  const carry = ({ id, hex, move }) =>
    plan.dragCounter(id, { start: hex, reach: move.reach }, (to) => {
      tablet.pick(id);
      tablet.enter("moved", { platoon: id, hex: to.label });
    });
  return {
    body: [
      pickers(tablet, "Your platoons", movers),
      picked
        ? moveBox(tablet, picked)
        : kit.h(
            "p.quiet",
            {},
            `Drag only those that moved. Tap one that doubled, ${tablet.screen.has_exits ? "dug in, bogged or exited" : "dug in or bogged"}.`,
          ),
      warnings.map(({ id, move }) => kit.h("p.warning", {}, `${id} ${move.warning}. The move is accepted as entered.`)),
      offTable.map((choice) => choiceButton(tablet, choice)),
    ],
    lines: movers.map(({ hex, move }) => [move.warning ? "overlong" : "going", hex, move.hex]),
    grab: (_, platoon) => platoon?.move && carry(platoon),
  };
}

function moveBox(tablet, platoon) {
  const { id, move, hex, teams } = platoon;
  const enter = (fields) => tablet.enter("moved", { platoon: id, ...fields });
  const flag = (label, name) => chip(tablet, label, move[name], () => enter({ [name]: !move[name] }));
  const bogged = (_, n) =>
    chip(tablet, `${n + 1} bogged`, move.bogged === n + 1, () => enter({ bogged: move.bogged === n + 1 ? 0 : n + 1 }));
  const ride = () => enter({ mounted: !move.mounted, dug_in: false, bogged: 0 });
  const stay = () => enter({ hex, mounted: platoon.mounted, doubled: false, dug_in: false, bogged: 0, exited: false });
  return about(
    tablet,
    platoon,
    chips(
      tablet,
      flag("Doubled", "doubled"),
      move.may_dig && flag("Dug in", "dug_in"),
      tablet.screen.has_exits && flag("Exited", "exited"),
      teams.some((team) => team.transport && team.alive) &&
        tablet.kit.button(move.mounted ? "Dismounted" : "Mounted up", ride),
      Array.from({ length: move.vehicles }, bogged),
      tablet.kit.button("Did not move", stay),
    ),
    orderButtons(tablet, id, platoon.orders),
  );
}
