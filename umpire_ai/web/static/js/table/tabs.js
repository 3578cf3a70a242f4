// Panels of which one shows at a time.

import { fill, h } from "../dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  constructor(label) {
    this.list = h("div", { role: "tablist", onkeydown: (event) => this.key(event) });
    this.element = h("section.tabs", { "aria-label": label });
    this.panels = {};
  }

  /** `panels` are elements by name. The first is shown. */
  hold(panels) {
    for (const panel of Object.values(this.panels)) panel.hidden = false;
    this.panels = panels;
    const tab = (name) => h("button", { role: "tab", onclick: () => this.select(name) }, name);
    fill(this.element, fill(this.list, Object.keys(panels).map(tab)), Object.values(panels));
    this.select(Object.keys(panels)[0]);
  }

  /** A name that has no tab is ignored. */
  select(name) {
    if (!Object.hasOwn(this.panels, name)) return;
    this.chosen = name;
    for (const tab of this.list.children) {
      tab.setAttribute("aria-selected", String(tab.textContent === name));
      this.panels[tab.textContent].hidden = tab.textContent !== name;
    }
  }

  key(event) {
    if (!Object.hasOwn(STEPS, event.key)) return;
    const row = [...this.list.children];
    const next = row.at((row.indexOf(event.target) + STEPS[event.key]) % row.length);
    next.focus();
    next.click();
  }
}
