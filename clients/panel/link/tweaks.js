/** @import {Control} from "./protocol.js" */
import { pairsOf } from "../widgets/numbers.js";

/** @typedef {{path: string, value: string, continues: boolean}} Tweak */

/** Sends `set`s in order, one at a time. Steps of a drag that the daemon has no time for are skipped. */
export class Tweaks {
    /** How many edits there have ever been. */
    count = 0;
    /** The first is with the daemon. @type {Tweak[]} */
    #queue = [];
    /** Tells whether the last was accepted. */
    #drained = Promise.resolve(true);
    #send;

    /** @param {(tweak: Tweak) => Promise<{done?: unknown}>} send */
    constructor(send) {
        this.#send = send;
    }

    /** @param {string} path @param {string} value In TOML. */
    set(path, value, continues = false) {
        ++this.count;
        const unsent = this.#queue.slice(1).at(-1);
        if (continues && unsent?.path === path) {
            unsent.value = value;
        } else if (this.#queue.push({ path, value, continues }) === 1) {
            this.#drained = this.#drain();
        }
        return this.#drained;
    }

    settled() {
        return this.#drained;
    }

    async #drain() {
        let accepted = true;
        while (this.#queue.length > 0) {
            accepted = Boolean((await this.#send(this.#queue[0])).done);
            this.#queue.shift();
        }
        return accepted;
    }
}

/** @param {Control} control */
function controlToml({ value, curves }) {
    const entries = curves.map(({ signal, points }) => {
        const key = /^[\w-]+$/.test(signal) ? signal : JSON.stringify(signal);
        const pairs = pairsOf(points).map((pair) => `[${pair.join(", ")}]`);
        return `${key} = [${pairs.join(", ")}]`;
    });
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : String(value);
}

/** A numeric setting as a designer would write it. @param {Control[]} controls */
export function tomlOf(controls) {
    const elements = controls.map(controlToml);
    return elements.length === 1 ? elements[0] : `[${elements.join(", ")}]`;
}
