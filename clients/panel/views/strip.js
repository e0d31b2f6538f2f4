/** @import {Control, Setting} from "../link/protocol.js" */
/** @import {Session} from "../link/session.js" */
import { kindOf, nameOf } from "../link/paths.js";
import { button, el, setAttributes, setShare, setText } from "../widgets/dom.js";
import { createNumberField } from "../widgets/field.js";
import { createMeter, createRuler } from "../widgets/meter.js";
import {
    along,
    brief,
    decibelsOf,
    decibelText,
    gainOf,
    gainText,
    pairsOf,
    rounded,
    SILENT_DB,
} from "../widgets/numbers.js";
import { faderScale } from "../widgets/scales.js";
import { createSlider } from "../widgets/slider.js";
import { createSoloMute } from "./solo_mute.js";

/** A group or a sound, with the setting behind its fader. `level` is an RMS. `gain`, of a group's loudest sound, and `duck` are factors. @typedef {{path: string, setting?: Setting, level: number, gain?: number, duck: number}} Channel */

const SCALE = faderScale();
const MARKS = [12, 6, 0, -6, -12, -24, -40, -60, SILENT_DB];
// How far down the bar for ducking or limiting reaches.
const DEEPEST_DB = 24;

/** Decibels from several curves add. @param {Session} session @param {Control} control */
function valueNow(session, { value, curves }) {
    const results = curves.map(({ signal, points }) => along(pairsOf(points), session.signal(signal)));
    return curves.length > 0 ? results.reduce((sum, result) => sum + result) : value;
}

/** A bar that hangs from the top, by how far something is turned down. */
export function createReduction() {
    const element = el("div", "reduction");
    return {
        element,
        show: (/** @type {number} */ decibels) =>
            setShare(element, "level", Math.min(1, Math.max(0, decibels / DEEPEST_DB))),
    };
}

/** @param {Session} session @param {Channel} channel */
export function createStrip(session, { path }) {
    /** @type {Setting | undefined} */
    let setting;
    /** @param {number} decibels */
    function set(decibels, continues = false) {
        if (setting) {
            const value = setting.unit === "dB" ? decibels : rounded(gainOf(decibels));
            setting.controls[0].value = value;
            session.tweaks.set(setting.path, String(value), continues);
        }
    }
    const fader = createSlider({
        label: `${path} fader`,
        scale: SCALE,
        text: (value) => `${decibelText(value)} dB`,
        reset: 0,
        vertical: true,
        change: set,
    });
    const field = createNumberField(`${path} in dB`, set);
    field.element.tabIndex = -1;
    fader.element.addEventListener("keydown", ({ key }) => key === "Enter" && field.element.focus());
    const meter = createMeter(SCALE, { amberDb: -18, redDb: -9 });
    const reduction = createReduction();
    const soloMute = createSoloMute(session, path);
    const [peak, note] = [el("span", "figure"), el("span", "note")];
    const name = button(nameOf(path), () => session.select(path), {
        class: "label",
        title: path,
        "aria-label": `Inspect ${path}`,
    });
    const element = el(
        "div",
        { class: "strip", role: "group", "aria-label": path, "data-kind": kindOf(path) },
        el("div", "line", note, peak),
        el("div", "travel", createRuler(SCALE, MARKS), fader.element, meter.element, reduction.element),
        field.element,
        soloMute.element,
        name,
    );
    return {
        element,
        /** @param {Channel} channel */
        update(channel) {
            setting = channel.setting;
            const control = setting?.controls[0];
            const value = control ? valueNow(session, control) : 1;
            const decibels = setting?.unit === "dB" ? value : Math.round(10 * decibelsOf(value)) / 10;
            const curved = Boolean(control?.curves.length);
            const ducked = gainText(channel.duck) !== "0.0";
            setAttributes(fader.element, { "aria-disabled": !control || curved });
            field.element.disabled = !control || curved;
            fader.show(decibels);
            field.show(curved ? "curve" : decibelText(decibels));
            setText(peak, decibelText(meter.show(channel.level)));
            const loudest = channel.gain ? `. Its loudest sound has a gain of ${brief(channel.gain)}` : "";
            setAttributes(peak, { title: `Its level, in dBFS${loudest}` });
            reduction.show(-decibelsOf(channel.duck));
            setText(note, ducked ? gainText(channel.duck) : kindOf(path));
            setAttributes(note, {
                title: ducked ? "Ducking, in dB" : undefined,
                class: ducked ? "note warning" : "note",
            });
            soloMute.update();
            element.classList.toggle("tweaked", Boolean(setting?.tweaked));
            element.classList.toggle("selected", session.selection === path);
        },
    };
}
