/** @import {Setting} from "../link/protocol.js" */
/** @import {Session} from "../link/session.js" */
import { isHeard, kindOf, mixerInForce, nameOf, pathOf } from "../link/paths.js";
import { SettingList } from "../link/setting_list.js";
import { button, byId, el, keyedRows, optionRows, setText } from "../widgets/dom.js";
import { createExplanation } from "./explanation.js";
import { createSetting } from "./setting.js";
import { createSoloMute } from "./solo_mute.js";
import { createWords } from "./words.js";

const MOST_SETTINGS = 200;
const MOST_SUGGESTIONS = 500;

/** @param {Session} session @param {string} path */
function createHeading(session, path) {
    const soloMute = isHeard(path) ? createSoloMute(session, path) : undefined;
    const play =
        kindOf(path) === "event" ? button("Play", () => session.ask({ play: { event: nameOf(path) } })) : "";
    const title = el("h2", { title: path }, nameOf(path));
    return {
        element: el("div", "line", title, el("span", "kind", kindOf(path)), play, soloMute?.element ?? ""),
        update: () => soloMute?.update(),
    };
}

/** The selected table: why it sounds as it does, and its settings. @param {Session} session */
export function mountInspector(session) {
    const list = new SettingList(session);
    const [rows, more, names] = [
        el("div", "settings"),
        el("p", "aside"),
        el("datalist", { id: "signal-names" }),
    ];
    const help = el("p", { id: "help", class: "aside" });
    byId("inspector-bar").after(createExplanation(session));
    byId("inspector-body").append(createWords(session), rows, more, names);
    byId("inspector").append(help);
    for (const name of ["focusin", "pointerover"]) {
        byId("inspector-body").addEventListener(name, ({ target }) =>
            setText(
                help,
                /** @type {Element} */ (target).closest(".setting")?.getAttribute("aria-description") ?? "",
            ),
        );
    }

    /** @type {string[]} */
    let tables = [];
    const showHeading = keyedRows(byId("inspector-bar"), String, (/** @type {string} */ path) =>
        createHeading(session, path),
    );
    const showSettings = keyedRows(
        rows,
        (/** @type {Setting} */ { path }) => path,
        (setting) =>
            createSetting(
                session,
                setting,
                setting.path.slice(tables.find((table) => setting.path.startsWith(table))?.length),
            ),
    );
    const showNames = optionRows(names);
    session.on("description", ({ signals }) =>
        showNames(signals.slice(0, MOST_SUGGESTIONS).map((name) => [name])),
    );
    session.on("selection", () => setText(help, ""));
    session.on("frame", ({ monitor }) => {
        const path = session.selection;
        // A group's row in the mixer comes ahead of its rule.
        const row =
            kindOf(path) === "group" ? [pathOf("mixer", mixerInForce(monitor.status), nameOf(path))] : [];
        tables = [...row, path].map((table) => `${table}.`);
        list.follow(tables);
        const settings = [...list.settings.values()];
        showHeading([path]);
        showSettings(settings.slice(0, MOST_SETTINGS));
        setText(
            more,
            settings.length > MOST_SETTINGS ? `${settings.length - MOST_SETTINGS} more are not shown.` : "",
        );
    });
}
