// Panels of which one shows at a time.

import { h } from "../dom.js";

export function tabs(panels) {
  const select = (chosen) => {
    for (const tab of row) {
      tab.setAttribute("aria-selected", String(tab.textContent === chosen));
      panels[tab.textContent].hidden = tab.textContent !== chosen;
    }
  };
  const row = Object.keys(panels).map((name) => h("button", { role: "tab", onclick: () => select(name) }, name));
  select(Object.keys(panels)[0]);
  return h("section.tabs", {}, h("div", { role: "tablist" }, row), Object.values(panels));
}
