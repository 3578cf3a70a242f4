// The server's library of scenarios.

import { call, freshKey } from "/static/js/api.js";
import { h } from "/static/js/dom.js";

export const editorLink = (game, name) => `/?${new URLSearchParams({ game, edit: name })}`;

export class Library {
  constructor({ catalogue, game, token, level = () => catalogue.default_opponent }) {
    Object.assign(this, { catalogue, game, token, level });
  }

  call(method, path, more = {}) {
    return call(method, `/games/${this.game.name}${path}`, { token: this.token, ...more });
  }

  /** A request about one scenario. */
  about(name, method, path = "", more = {}) {
    return this.call(method, `/scenarios/${encodeURIComponent(name)}${path}`, more);
  }

  list() {
    return this.call("GET", "/scenarios");
  }

  /** `source` has `data`, `text` or a `file`, and perhaps a new `title`. */
  add(source) {
    return this.call("POST", "/scenarios", { body: { ...source, key: freshKey() } });
  }

  async copy(name) {
    const { text, data } = await this.about(name, "GET");
    return this.add({ text, title: data?.title ? copyTitle(data.title) : null });
  }

  async export(name) {
    const file = await this.about(name, "GET", "/file", { raw: true });
    h("a", { href: URL.createObjectURL(file), download: `${name}.toml` }).click();
  }

  linkTo(name) {
    return editorLink(this.game.name, name);
  }
}

export const copyTitle = (title) => [...`Copy of ${title}`].slice(0, 60).join("");
