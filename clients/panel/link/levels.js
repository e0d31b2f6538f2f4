/** @import {Description, Monitor} from "./protocol.js" */
import { numberIn } from "./protocol.js";

/** The RMS level of each sound, and of the sounds that each group controls. @param {Monitor} monitor @param {Description} description */
export function levelsOf({ meters }, { tables }) {
    /** @type {Map<string, number>} */
    const levels = new Map();
    for (const { path, group } of tables) {
        const level = numberIn(meters, path);
        for (const owner of level > 0 ? [path, `group.${group}`] : []) {
            levels.set(owner, Math.hypot(levels.get(owner) ?? 0, level));
        }
    }
    return levels;
}

/** Each sound's gain: a crowd's tiers together, or its loudest voice. Silent ones are left out. @param {Monitor} monitor */
export function soundGains({ status, voices }) {
    /** @type {Map<string, number>} */
    const gains = new Map();
    for (const [path, gain] of Object.entries(status.gains)) {
        const sound = path.replace(/\.tiers\[\d+\]$/, "");
        gains.set(sound, Math.hypot(gains.get(sound) ?? 0, gain));
    }
    for (const { sound, gain } of voices) {
        gains.set(sound, Math.max(gains.get(sound) ?? 0, gain));
    }
    return gains;
}
