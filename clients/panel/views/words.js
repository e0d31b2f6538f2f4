/** @import {Description} from "../link/protocol.js" */
/** @import {Session} from "../link/session.js" */
import { oneAtATime } from "../link/pacing.js";
import { kindOf, nameOf } from "../link/paths.js";
import { el, keyedRows, optionRows } from "../widgets/dom.js";
import { createField } from "../widgets/field.js";

/**
 * A key whose value is not a number. One that has `choices` is picked from a list, and any other is typed.
 * @typedef {{key: string, help: string, choices?: (description: Description) => string[], onlyIfWritten?: boolean, wide?: boolean}} Word
 * @typedef {{path: string, word: Word, value: string}} Written The value is TOML, and empty for none.
 */

const MOST_CHOICES = 500;
const FLAG = () => ["true", "false"];

/** @param {string} kind @param {string[]} more @returns {Word["choices"]} */
const namesOf =
    (kind, ...more) =>
    ({ tables }) => [
        ...more,
        ...tables.filter(({ path }) => kindOf(path) === kind).map(({ path }) => JSON.stringify(nameOf(path))),
    ];

/** @type {Word[]} */
const ROUTING = [
    { key: "branch", help: "The branch that it hangs on.", choices: namesOf("branch") },
    {
        key: "zone",
        help: "The zone whose walls it is behind. With false, no wall affects it.",
        choices: namesOf("zone", "false"),
    },
    { key: "group", help: "Its mix group, ahead of any whose filters it passes.", choices: namesOf("group") },
    { key: "shy", help: "Whether it stops in a disturbance.", choices: FLAG },
];
const FILE = [
    { key: "file", help: "From the scene's sound folder.", wide: true },
    { key: "channels", help: "Such as [1, 2]. Default: all." },
];
const CLIPS = { key: "clips", help: 'A folder, a file, or a list such as ["birds", "owl.wav"].', wide: true };
const MEMBERS = [
    { key: "kind", help: "What the game calls its members." },
    { key: "state", help: "The state that they must be in. Default: any." },
];
const REVERB = { key: "reverb", help: "The reverb inside it.", choices: namesOf("reverb") };

/** By the kind of table. @type {Record<string, Word[] | undefined>} */
const WORDS = {
    bed: [
        ...FILE,
        ...ROUTING,
        {
            key: "anchor",
            help: "With world, it stays put as the listener turns.",
            choices: () => ['"head"', '"world"'],
        },
    ],
    crowd: [...MEMBERS, ...ROUTING],
    emitter: [...FILE, ...ROUTING],
    scatter: [CLIPS, ...ROUTING],
    swarm: [CLIPS, ...MEMBERS, ...ROUTING],
    event: [
        CLIPS,
        { key: "loop", help: "Whether it is a loop for the game's objects.", choices: FLAG },
        ...ROUTING,
    ],
    zone: [
        ...["box", "sphere", "prism"].map((key) => ({
            key,
            help: "Its shape, in TOML.",
            onlyIfWritten: true,
            wide: true,
        })),
        REVERB,
        { key: "mixer", help: "The mixer inside it.", choices: namesOf("mixer") },
        { key: "enabled", help: "With false, it is nowhere until the game places it.", choices: FLAG },
    ],
    space: [REVERB],
    group: [{ key: "ducks", help: "Whether it ducks groups of lower priority.", choices: FLAG }],
};

/** Text loses its quotes, unless it has escapes or could then be taken for a list. @param {string} toml */
const shownOf = (toml) =>
    toml
        .match(/^(?:"([^"\\[{][^"\\]*)"|'([^'[{][^']*)')$/)
        ?.slice(1)
        .join("") ?? toml;

/** @param {string} key @param {string} typed */
function tomlOf(key, typed) {
    if (key === "channels") {
        return /^\d/.test(typed) ? `[${typed}]` : typed;
    }
    return /^($|["'[{])/.test(typed) ? typed : JSON.stringify(typed);
}

/** @param {Session} session @param {Written} written @param {(value: string) => void} set */
function createChoice(session, { word }, set) {
    const element = el("select", { "aria-label": word.key });
    const showOptions = optionRows(element);
    element.addEventListener("change", () => set(element.value));
    return {
        element,
        /** @param {string} value */
        show(value) {
            const choices = (session.description && word.choices?.(session.description)) ?? [];
            const chosen = choices.find((choice) => shownOf(choice) === shownOf(value)) ?? value;
            const listed = new Set(["", ...choices.slice(0, MOST_CHOICES), chosen]);
            showOptions([...listed].map((choice) => [choice, shownOf(choice) || "default"]));
            element.value = chosen;
        },
    };
}

/** @param {Written} written @param {(value: string) => Promise<boolean>} set */
function createTyped({ word }, set) {
    const field = createField(word.key, async (typed) => {
        if (!(await set(tomlOf(word.key, typed)))) {
            field.refuse(typed);
        }
    });
    return { element: field.element, show: (/** @type {string} */ value) => field.show(shownOf(value)) };
}

/** The selected table's files, names and switches. @param {Session} session */
export function createWords(session) {
    const element = el("div", "words");
    const show = keyedRows(
        element,
        (/** @type {Written} */ { path }) => path,
        (written) => {
            const set = (/** @type {string} */ value) =>
                session.tweaks.set(written.path, value).finally(refresh);
            const control = written.word.choices
                ? createChoice(session, written, set)
                : createTyped(written, set);
            const row = el(
                "div",
                {
                    class: written.word.wide ? "setting word wide" : "setting word",
                    "aria-description": written.word.help,
                },
                el("span", "name", written.word.key),
                control.element,
            );
            return {
                element: row,
                update({ path, value }) {
                    control.show(value);
                    row.classList.toggle(
                        "tweaked",
                        Boolean(session.description?.tweaks.some((tweak) => tweak.path === path)),
                    );
                },
            };
        },
    );
    const refresh = oneAtATime(async () => {
        await session.tweaks.settled();
        const table = session.selection;
        const rows = await Promise.all(
            (WORDS[kindOf(table)] ?? []).map(async (word) => {
                const path = `${table}.${word.key}`;
                // A key that is not written gets an error.
                const { settings } = await session.query({ get: { path } });
                return { path, word, value: settings?.settings[0]?.value ?? "" };
            }),
        );
        if (table === session.selection) {
            show(rows.filter(({ word, value }) => value || !word.onlyIfWritten));
        }
    });
    session.on("description", refresh);
    session.on("selection", () => {
        show([]);
        refresh();
    });
    return element;
}
