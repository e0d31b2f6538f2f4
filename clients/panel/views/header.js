/** @import {Session} from "../link/session.js" */
/** @import {StandIn} from "../world/stand_in.js" */
import { Player } from "../listen/player.js";
import { button, byId, el, setAttributes, setText } from "../widgets/dom.js";

/** @type {Record<string, string>} */
const STATES = {
    waiting: "Waiting for a game",
    playing: "Playing",
    paused: "Paused",
    fading: "The game fell silent",
};

/** @param {string} name */
function addCount(name) {
    const value = el("dd");
    byId("counts").append(el("div", {}, el("dt", {}, name), value));
    return value;
}

/** @param {Session} session @param {StandIn} standIn */
function mountListen(session, standIn) {
    const player = new Player(session);
    const health = el("span", { id: "listen-health", class: "aside" });
    const listen = button(
        "Listen",
        () => {
            if (player.playing) {
                player.stop();
            } else {
                // With no game there would be nothing to hear, unless the scene plays alone.
                if (!session.monitor?.status.driver) {
                    standIn.offer();
                }
                player.start();
            }
            show();
        },
        { id: "listen", title: "Play the output in this browser" },
    );
    function show() {
        const { seconds, dropouts } = player.health;
        setAttributes(listen, { "aria-pressed": player.playing });
        setText(
            health,
            player.playing
                ? `Buffer ${10 * Math.round(100 * seconds)} ms${dropouts ? `, ran dry ${dropouts}×` : ""}`
                : "",
        );
    }
    show();
    session.on("frame", show);
    byId("commands").append(health, listen);
}

/** @param {Session} session */
function mountEditing(session) {
    const undo = button("Undo", () => session.command("undo"), { title: "Ctrl+Z" });
    const save = button("Save", () => session.command("save"), { id: "save", title: "Ctrl+S" });
    const revert = button("Revert", () => confirm("Drop every unsaved change?") && session.command("revert"));
    byId("commands").append(undo, revert, save);
    session.on("frame", ({ monitor: { status }, description }) => {
        setAttributes(undo, { "aria-disabled": !description.can_undo });
        setAttributes(revert, { "aria-disabled": status.unsaved === 0 });
        setAttributes(save, { "aria-disabled": status.unsaved === 0 });
        setText(save, status.unsaved > 0 ? `Save ${status.unsaved}` : "Save");
    });
    addEventListener("keydown", (event) => {
        const field = event.target instanceof HTMLInputElement ? event.target : undefined;
        const command = event.key === "s" ? "save" : event.key === "z" && !field ? "undo" : undefined;
        if (command && (event.ctrlKey || event.metaKey)) {
            event.preventDefault();
            // What is half typed is part of what the designer means to save.
            field?.blur();
            field?.focus();
            session.command(command);
        }
    });
}

/** @param {Session} session @param {StandIn} standIn */
export function mountHeader(session, standIn) {
    mountListen(session, standIn);
    mountEditing(session);
    const [state, banner] = [byId("state"), byId("banner")];
    const counts = ["Voices", "Stems", "Load", "Underruns", "Output"];
    const [voices, stems, load, underruns, device] = counts.map(addCount);
    let online = false;
    session.on("link", (link) => {
        online = link === "online";
        if (!online) {
            state.className = "offline";
            setText(state, "Offline");
            setText(banner, "The daemon does not answer. The panel will carry on when it does.");
        }
    });
    session.on("frame", ({ monitor: { status }, description }) => {
        if (!online) {
            return;
        }
        const game = status.games.find(({ audible }) => audible)?.name;
        setAttributes(state, { class: status.state });
        setText(
            state,
            `${STATES[status.state] ?? status.state}${game && status.state === "playing" ? `: ${game}` : ""}`,
        );
        setText(
            banner,
            status.load_error && `${status.load_error.trim()}\nThe last good version is still playing.`,
        );
        setText(byId("scene-name"), description.scene);
        setAttributes(byId("scene-name"), { title: description.file });
        setText(voices, `${status.voices}${status.voice_cap ? ", shedding" : ""}`);
        voices.classList.toggle("warning", status.voice_cap > 0);
        setText(load, `${Math.round(status.load * 100)}%`);
        setText(stems, String(status.stems));
        setText(underruns, String(status.underruns));
        underruns.classList.toggle("warning", status.underruns > 0);
        setText(device, `${status.device || "none"}, ${status.layout}`);
        setAttributes(device, { title: status.device_error });
        device.classList.toggle("warning", status.device_error !== "");
    });
    session.on("description", ({ scene }) => (document.title = `${scene} - Roomtone`));
}
