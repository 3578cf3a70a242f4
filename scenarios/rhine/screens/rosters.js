// Choosing a company, building and replenishing it, and picking the platoons for a battle.

const choiceFor = (board, action) => board.choices.find((choice) => choice.action === action);
const counterOf = (board, id) => board.counters.find((counter) => counter.id === id);

const whyNot = ({ why_not }, h) => why_not && h("small.why-not", {}, why_not);

/** A platoon's picture, which opens its card. */
function picture(platoon, { button, counterIcon, unitCard, sheet }) {
  const show = () => sheet({ title: "A platoon’s card", body: unitCard({ ...platoon, status: [] }, []) });
  return button(counterIcon(platoon), show, {
    class: "picture",
    title: "Its movement, armour and weapons",
    "aria-label": `The card of ${platoon.name}`,
  });
}

export function companies(board, kit) {
  const { h, order } = kit;
  const platoon = (each) => h("div.unit", {}, picture(each, kit), h("div", {}, each.name, h("small", {}, each.teams)));
  const card = ({ action, name, platoons }) => {
    const choice = choiceFor(board, action);
    const heading = [
      h("h2", {}, name),
      h("p.quiet", {}, `${choice.hint.replace(/^./, (first) => first.toUpperCase())}.`),
      order(choice, "Take command", { class: "primary", "aria-label": choice.label }),
    ];
    return h("section.card", {}, h("header", {}, heading), h("h3", {}, "It always has"), platoons.map(platoon));
  };
  return h("div.companies", {}, board.screen.companies.map(card));
}

function runningTotal({ spent, limit, funds }, { h, figure }, ...more) {
  return h(
    "div.total",
    {},
    h("b", {}, `${figure(spent)} of ${figure(limit)} points`),
    h("progress", { value: spent, max: limit, "aria-label": "Points used" }),
    h("span", {}, `Room for ${figure(limit - spent)}`),
    funds != null && h("b", {}, `${figure(funds)} to spend`),
    more,
  );
}

/** It tells of what the umpire has bought this morning, which would otherwise be missed from the bank. */
export function bankInWords(bank, { figure, journal, seat }) {
  const today = journal().slice(journal().findLastIndex((event) => event.kind === "day"));
  const forced = today.filter((event) => event.rule === "RFR-23.5" && event.data.seat === seat);
  const once = (text) => {
    const times = forced.filter((event) => event.text === text).length;
    return times > 1 ? text.replace(/\.$/, `, ${times === 2 ? "twice" : `${times} times`}.`) : text;
  };
  return [
    forced.length > 0 && "The umpire has first bought what your compulsory platoons must have.",
    ...[...new Set(forced.map((event) => event.text))].map(once),
    bank < 0
      ? `Your bank is overdrawn by ${figure(-bank)} victory points.`
      : `Your bank has ${figure(bank)} victory points. You may spend them, and run up an overdraft beyond.`,
    "What you spend comes off your final score.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function roster(board, kit) {
  const { h, order } = kit;
  const { company, platoons, offers, bank } = board.screen;
  const ready = board.choices.find((choice) => choice.group === "Roster");
  const offer = (each) => {
    const buy = order(choiceFor(board, each.action), "Add", { "aria-label": `Add ${each.name}` });
    return h(
      "div.unit",
      {},
      picture(each, kit),
      h("div", {}, h("b", {}, each.name), h("small", {}, each.teams), whyNot(each, h)),
      h("b", {}, String(each.points)),
      buy,
    );
  };
  return [
    runningTotal(board.screen, kit),
    bank != null && h("p.quiet.bank", {}, bankInWords(bank, kit)),
    ready &&
      h(
        "div.ready-made",
        {},
        order(ready),
        h("small", {}, `It ${ready.hint}. Or add platoons one by one; Undo takes the last off again.`),
      ),
    h(
      "div.columns",
      {},
      h(
        "section.card",
        {},
        h("h2", {}, company),
        platoons.map((platoon) => rosterRow(board, platoon, kit)),
      ),
      offers.length > 0 &&
        h(
          "section.card",
          {},
          h("h2", {}, "New platoons"),
          h("p.quiet", {}, "A counter opens its card."),
          offers.map(offer),
        ),
    ),
  ];
}

function rosterRow(board, platoon, kit) {
  const { h, button, order, fillIn } = kit;
  const counter = counterOf(board, platoon.counter);
  const rename = () => fillIn("rename", { name: counter.name }, { platoon: counter.id });
  const purchase = (choice) =>
    order(choice, [
      choice.label.replace(` in ${counter.name}`, "").replace(` ${counter.name}`, ""),
      choice.hint && h("small", {}, choice.hint),
    ]);
  return h(
    "div.unit",
    {},
    picture(counter, kit),
    h(
      "div",
      {},
      h("b", {}, counter.name),
      " ",
      board.forms.rename &&
        button("Rename", rename, {
          class: "plain",
          "aria-label": `Rename ${counter.name}`,
          "data-key": `rename-${counter.id}`,
        }),
      h("small", {}, `${platoon.teams}. ${platoon.rating}.`),
      platoon.deeds.map((deed) => h("small.deed", {}, deed)),
      platoon.missing && h("small.fault", {}, `Missing: ${platoon.missing}.`),
      whyNot(platoon, h),
      h("div.purchases", {}, board.choices.filter((choice) => choice.counter === counter.id).map(purchase)),
    ),
    h("b", {}, String(platoon.points)),
  );
}

export function muster(board, kit) {
  const { h, order } = kit;
  const all = board.choices.find((choice) => choice.group === "Field" && !choice.counter);
  const row = (platoon) => {
    const counter = counterOf(board, platoon.counter);
    const choice = board.choices.find((each) => each.counter === counter.id);
    const field = !platoon.in && order(choice, choice ? "Field" : "No room", { "aria-label": `Field ${counter.name}` });
    return h(
      "div.unit",
      {},
      picture(counter, kit),
      h("div", {}, h("b", {}, counter.name), h("small", {}, platoon.teams)),
      h("b", {}, String(platoon.points)),
      field,
    );
  };
  const list = (title, fielded, note) =>
    h(
      "section.card",
      {},
      h("h2", {}, title),
      h("p.quiet", {}, note),
      board.screen.platoons.filter((platoon) => platoon.in === fielded).map(row),
    );
  return [
    runningTotal(board.screen, kit, all && order(all)),
    h(
      "div.columns",
      {},
      list("In reserve", false, "Those that you leave here take no part in this battle."),
      list("Fielded", true, "These are the platoons that will fight."),
    ),
  ];
}
