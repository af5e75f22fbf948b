// A table that is missing: what it would cost, and building it where the server may.

import { actingOnce } from "./actions.js";
import { cancelBuild, getMissing, startBuild } from "./api.js";
import { fill, help, html } from "./dom.js";
import { Watch } from "./watch.js";
import { say } from "./words.js";

/**
 * @import {Cost, Missing, Progress} from "./api.js"
 * @import {Child} from "./dom.js"
 */

/** @param {Child[]} parts of the row that stays in view, however the panel is scrolled */
const pinned = (...parts) => html("div", { class: "pinned" }, ...parts);

export class Offer {
  /** @type {Missing | null} */
  #missing = null;
  #bar = html("progress", {});
  #caption = html("span", { class: "distance" });
  watch = new Watch((progress) => this.#drawProgress(progress));

  /**
   * Returns whether the server's tables have changed.
   * @param {string | null} material the one to offer
   */
  async follow(material) {
    this.#missing = null;
    if (material) await this.watch.look();
    if (this.watch.takeChange()) return true;
    if (material) this.#missing = await getMissing(material);
    return false;
  }

  /** @param {() => Promise<Progress>} order */
  #ordering(order) {
    return actingOnce(async () => this.watch.hear(await order()));
  }

  /** @param {Progress} progress */
  #drawProgress({ share, seconds_left: left }) {
    this.#bar.value = share;
    fill(this.#caption,
      [`${Math.floor(100 * share)}%`, left >= 0 && ` · ${say.timeLeft(say.duration(left))}`]);
  }

  /** @param {Progress} progress */
  #running(progress) {
    this.#drawProgress(progress);
    this.#bar.ariaLabel = say.building(progress.material ?? "");
    return [pinned(
      html("div", {}, html("h2", {}, this.#bar.ariaLabel),
        html("div", { class: "gauge" }, this.#bar, this.#caption)),
      html("button", { id: "cancel-build", click: this.#ordering(cancelBuild) }, say.cancel))];
  }

  /**
   * @param {Missing} missing
   * @param {Cost} cost
   * @returns {Child[]}
   */
  #terms({ material, folders, limit }, cost) {
    const mayBuild = limit !== null && cost.positions <= limit && !cost.obstacle;
    const { progress } = this.watch;
    const failure = progress?.material === material && progress.reason;
    const { tables, seconds, memory, disk } = cost;
    return [
      mayBuild && pinned(html("button",
        { id: "build", class: "primary", click: this.#ordering(() => startBuild(material)) },
        say.build(material, say.duration(seconds)))),
      failure && html("p", { class: "help warning" }, say.buildFailed(failure)),
      help(say.fileMissing(cost.file ?? "", folders), " ",
        say.cost(tables, say.duration(seconds), memory, disk)),
      cost.obstacle && html("p", { class: "help warning" }, say.obstacle(cost.obstacle)),
      limit !== null && cost.positions > limit && help(say.overLimit(cost.positions, limit)),
      help(mayBuild ? say.orRun : say.run),
      html("pre", {}, cost.command),
      limit === null && help(say.couldGenerate),
    ];
  }

  panel() {
    const [missing, progress] = [this.#missing, this.watch.progress];
    /** @type {Child[]} */
    let parts = [];
    if (progress?.state === "running") parts = this.#running(progress);
    else if (missing?.cost?.file) parts = this.#terms(missing, missing.cost);
    else if (missing && !missing.cost) parts = [help(say.beyondReach(missing.material))];
    return parts.length > 0 && html("div", { id: "offer" }, ...parts);
  }
}
