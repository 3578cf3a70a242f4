// What stands beside the map, or under it: how to win, the situation, the orders, the tools and the tabs.

import { fill, h } from "../dom.js";
import { Tabs } from "./tabs.js";

export class Dock {
  /** `references` are the panels, by name, that are always tabs. */
  constructor({ victory, panels, orders, toolbar }, references) {
    Object.assign(this, { victory, panels, orders, toolbar, references, tabs: new Tabs("Journal and reference") });
    for (const [name, panel] of Object.entries({ Situation: panels, Orders: orders, ...references })) {
      panel.tabIndex = 0;
      panel.setAttribute("aria-label", name);
      if (!panel.hasAttribute("role")) panel.setAttribute("role", "region");
    }
    this.element = h("div.dock");
  }

  /** frame.css says when the screen is so small that the orders and the situation must be tabs too. */
  arrange() {
    const { victory, panels, orders, toolbar, references, tabs } = this;
    const small = getComputedStyle(this.element).getPropertyValue("--small").trim() === "1";
    if (small === this.small) return;
    this.small = small;
    tabs.hold(small ? { Orders: orders, Situation: panels, ...references } : references);
    fill(this.element, victory, small ? [tabs.element, toolbar] : [panels, orders, toolbar, tabs.element]);
  }

  /** Brings the top of the order list into view. */
  showOrders() {
    this.tabs.select("Orders");
    this.orders.scrollTop = 0;
  }

  /** An empty list of orders gives way to the named tab. */
  showInstead(name) {
    if (this.tabs.chosen === "Orders" && !this.orders.hasChildNodes()) this.tabs.select(name);
  }
}
