/** @import {Session} from "../link/session.js" */
/** @import {Channel} from "./strip.js" */
import { levelsOf } from "../link/levels.js";
import { isSound, mixerInForce, nameOf, pathOf } from "../link/paths.js";
import { numberIn } from "../link/protocol.js";
import { SettingList } from "../link/setting_list.js";
import { button, byId, el, keyedRows, optionRows, setAttributes, setShare, setText } from "../widgets/dom.js";
import { mountOutputStrip } from "./output_strip.js";
import { createStrip } from "./strip.js";

const MOST_STRIPS = 64;

/** Which mixer is in force, and how far each layer is in. Either can be held. @param {Session} session */
function createHolds(session) {
    const mixers = el("select", { "aria-label": "Mixer" });
    mixers.addEventListener("change", () =>
        session.ask({ hold: { kind: "mixer", name: mixers.value, release: !mixers.value } }),
    );
    const showMixers = optionRows(mixers);
    const layers = el("div", { class: "layers", role: "group", "aria-label": "Layers" });
    const showLayers = keyedRows(layers, String, (/** @type {string} */ name) => {
        const element = button(name, () => session.toggleHold("layer", name, 1), {
            title: "Hold this layer fully in",
        });
        return {
            element,
            update() {
                setAttributes(element, { "aria-pressed": Boolean(session.held("layer", name)) });
                setShare(element, "level", numberIn(session.monitor?.status.layers ?? {}, name));
            },
        };
    });
    const caption = el("span", "aside", "Layers");
    let shownHold = "";
    session.on("frame", ({ monitor: { status }, description }) => {
        const held = status.holds.find(({ kind }) => kind === "mixer")?.name ?? "";
        mixers.hidden = description.mixers.length === 0;
        showMixers([
            ["", held ? "Follow the game" : `Follow the game: ${status.mixer || "none"}`],
            ...description.mixers.map((name) => [name]),
        ]);
        if (held !== shownHold) {
            mixers.value = shownHold = held;
        }
        caption.hidden = description.layers.length === 0;
        showLayers(description.layers);
    });
    return [mixers, caption, layers];
}

/** A strip for each group, and then for each sound. @param {Session} session */
export function mountMixer(session) {
    const list = new SettingList(session);
    const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the strips" });
    const more = el("span", "aside");
    byId("mixer-bar").append(...createHolds(session), more, filter);
    /** @type {string[]} */
    let paths = [];

    function choose() {
        const { groups = [], tables = [] } = session.description ?? {};
        const all = [
            ...groups.map((name) => `group.${name}`),
            ...tables.map(({ path }) => path).filter(isSound),
        ];
        const found = all.filter((path) => path.toLowerCase().includes(filter.value.toLowerCase()));
        paths = found.slice(0, MOST_STRIPS);
        setText(more, found.length > MOST_STRIPS ? `${MOST_STRIPS} of ${found.length}` : "");
    }
    filter.addEventListener("input", choose);
    session.on("description", choose);

    const showStrips = keyedRows(
        byId("strips"),
        (/** @type {Channel} */ { path }) => path,
        (channel) => createStrip(session, channel),
    );
    session.on("frame", ({ monitor, description }) => {
        const rows = `${pathOf("mixer", mixerInForce(monitor.status))}.`;
        const levels = levelsOf(monitor, description);
        list.follow([rows, ...paths.filter(isSound).map((path) => `${path}.gain_db`)]);
        showStrips(
            paths.map((path) =>
                isSound(path)
                    ? {
                          path,
                          setting: list.settings.get(`${path}.gain_db`),
                          level: levels.get(path) ?? 0,
                          duck: 1,
                      }
                    : {
                          path,
                          setting: list.settings.get(rows + pathOf(nameOf(path), "volume")),
                          level: levels.get(path) ?? 0,
                          gain: numberIn(monitor.meters, nameOf(path)),
                          duck: numberIn(monitor.ducks, nameOf(path), 1),
                      },
            ),
        );
    });
    mountOutputStrip(session);
}
