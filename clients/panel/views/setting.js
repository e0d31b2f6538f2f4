/** @import {Control, Curve, Setting} from "../link/protocol.js" */
/** @import {Session} from "../link/session.js" */
import { tomlOf } from "../link/tweaks.js";
import { createCurveEditor } from "../widgets/curve_editor.js";
import { button, el, keyedRows, setAttributes } from "../widgets/dom.js";
import { createField, createNumberField } from "../widgets/field.js";
import { SILENT_DB } from "../widgets/numbers.js";
import { scaleOf } from "../widgets/scales.js";
import { createSlider } from "../widgets/slider.js";

/**
 * One element of a numeric setting. `edit` changes it in the setting that is shown, and sends the whole.
 * @typedef {{session: Session, setting: Setting, label: string, fallback?: number,
 *     edit: (change: (control: Control) => void, continues?: boolean) => void}} Part
 */

/** @param {Session} session @param {string} unit */
function unitText(session, unit) {
    /** @type {Record<number, string | undefined>} */
    const lengths = { 1: "m", 0.01: "cm", 0.0254: "in" };
    const metres = Number((1 / (session.description?.metre ?? 1)).toFixed(4));
    return { degrees: "°", length: lengths[metres] ?? "" }[unit] ?? unit;
}

/** @param {Part} part @param {string} signal */
function createCurveRow({ session, setting, label, fallback, edit }, signal) {
    const others = (/** @type {Control} */ control) =>
        control.curves.filter((curve) => curve.signal !== signal);
    const editor = createCurveEditor({
        label,
        setting,
        signal,
        change: (points, continues) =>
            edit((control) => {
                control.curves = control.curves.map((curve) =>
                    curve.signal === signal ? { signal, points } : curve,
                );
            }, continues),
        remove: () =>
            edit((control) =>
                Object.assign(control, { curves: others(control), value: fallback ?? control.value }),
            ),
    });
    return {
        element: editor.element,
        update: (/** @type {Curve} */ curve) => editor.show(curve, session.signal(signal)),
    };
}

/** A button that asks for a signal, and adds a level curve on it. @param {Part} part */
function createCurveAdder({ session, setting, label, edit }) {
    const field = createField(`Signal for a curve on ${label}`, (signal) => {
        edit((control) => {
            const level =
                control.curves.length === 0 ? control.value : (setting.defaults[0] ?? control.value);
            const end = Math.max(1, Math.ceil(2 * session.signal(signal)));
            if (signal && control.curves.every((curve) => curve.signal !== signal)) {
                control.curves.push({ signal, points: [0, level, end, level] });
            }
        });
        toggle(false);
    });
    setAttributes(field.element, {
        list: "signal-names",
        placeholder: "Which signal? Enter adds the curve",
        hidden: true,
    });
    const opener = button("", () => toggle(Boolean(field.element.hidden)), {
        class: "bare add-curve",
        title: "Add a curve",
        "aria-label": `Add a curve to ${label}`,
        "aria-expanded": false,
    });
    /** @param {boolean} open */
    function toggle(open) {
        field.show("");
        field.element.hidden = !open;
        setAttributes(opener, { "aria-expanded": open });
        (open ? field.element : opener).focus();
    }
    return { opener, field: field.element };
}

/** @param {Part} part @param {string} caption */
function createControl(part, caption) {
    const { session, setting, label, fallback, edit } = part;
    const unit = unitText(session, setting.unit);
    const set = (/** @type {number} */ value, continues = false) =>
        edit((control) => (control.value = value), continues);
    const field = createNumberField(`${label}: value`, set);
    const slider = createSlider({
        label,
        scale: scaleOf(setting, 0),
        text: (value) => `${value} ${unit}`,
        reset: fallback,
        change: set,
    });
    const adder = setting.may_be_curve ? createCurveAdder(part) : undefined;
    const curves = el("div");
    const showCurves = keyedRows(
        curves,
        (/** @type {Curve} */ { signal }) => signal,
        ({ signal }) => createCurveRow(part, signal),
    );
    const units = el("span", "unit", unit);
    const line = el(
        "div",
        "control",
        el("span", "name", caption),
        slider.element,
        field.element,
        units,
        adder?.opener ?? "",
    );
    return {
        element: el("div", {}, line, adder?.field ?? "", curves),
        /** @param {Control} control */
        update(control) {
            slider.element.hidden = field.element.hidden = control.curves.length > 0;
            // Its range holds still while it has the focus.
            slider.show(
                control.value,
                document.activeElement === slider.element ? undefined : scaleOf(setting, control.value),
            );
            field.show(setting.unit === "dB" && control.value <= SILENT_DB ? "-∞" : String(control.value));
            showCurves(control.curves);
        },
    };
}

/** The controls for one setting, made from what the daemon says of it. @param {Session} session @param {Setting} setting @param {string} key */
export function createSetting(session, setting, key) {
    const element = el("div", { class: "setting", role: "group", "aria-description": setting.help });
    const showControls = keyedRows(
        element,
        (/** @type {Control} */ _control, index) => String(index),
        (_control, index) => {
            /** @type {Part["edit"]} */
            const edit = (change, continues) => {
                const before = tomlOf(setting.controls);
                change(setting.controls[index]);
                if (tomlOf(setting.controls) !== before) {
                    session.tweaks.set(setting.path, tomlOf(setting.controls), continues);
                }
            };
            const label = setting.controls.length > 1 ? `${key} ${index + 1}` : key;
            return createControl(
                { session, setting, label, fallback: setting.defaults[index], edit },
                index === 0 ? key : "",
            );
        },
    );
    return {
        element,
        /** @param {Setting} latest */
        update(latest) {
            setting = latest;
            element.classList.toggle("tweaked", setting.tweaked);
            showControls(setting.controls);
        },
    };
}
