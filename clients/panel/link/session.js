/** @import {Audio, Description, Monitor, ServerMessage} from "./protocol.js" */
import { Connection } from "./connection.js";
import { oneAtATime } from "./pacing.js";
import { numberIn } from "./protocol.js";
import { Tweaks } from "./tweaks.js";

// A description can be megabytes, and a drag makes a new revision at every step.
const SETTLE_MS = 150;

/**
 * @typedef {object} Events
 * @property {"online" | "offline" | "refused"} link
 * @property {Monitor} monitor As soon as it comes, even in a hidden tab.
 * @property {{monitor: Monitor, description: Description}} frame When it is time to draw.
 * @property {Description} description
 * @property {string} selection
 * @property {Audio} audio
 * @property {{text: string, failed: boolean}} notice
 */

/** All that the views share: the latest from the daemon, what is selected, and the way to ask for more. */
export class Session {
    /** @type {Monitor | undefined} */
    monitor;
    /** @type {Description | undefined} */
    description;
    /** The path of a table. */
    selection = "";
    tweaks = new Tweaks((set) => this.ask({ set }));

    #events = new EventTarget();
    #token = "";
    #showsFailure = false;
    #listening = false;
    #edition = "";
    #settling = 0;
    #frame = 0;
    #connection = new Connection({
        opened: () => this.#greet(),
        closed: () => this.#emit("link", "offline"),
        told: (message) => this.#hear(message),
    });

    /** @param {string} token */
    open(token) {
        this.#token = token;
        this.#connection.open();
    }

    /** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} handler */
    on(name, handler) {
        this.#events.addEventListener(name, (event) => handler(/** @type {CustomEvent} */ (event).detail));
    }

    /** @param {object} message */
    send(message) {
        this.#connection.send(message);
    }

    /** Asks about the scene that is shown, and leaves any error to the caller. @param {object} message */
    query(message) {
        return this.#connection.ask({ scene: this.description?.scene, ...message });
    }

    /** The same for something that the designer did, who is told if it fails. @param {object} message */
    async ask(message) {
        const answer = await this.query(message);
        if (!answer.done) {
            this.notify(answer.error?.message ?? "The daemon is not connected.", true);
        } else if (this.#showsFailure) {
            this.notify("");
        }
        return answer;
    }

    /** Runs a command, and tells the designer what it did. @param {"undo" | "save" | "revert"} name */
    async command(name) {
        await this.tweaks.settled();
        const { done } = await this.ask({ [name]: {} });
        if (done) {
            this.notify(done.message);
        }
    }

    /** @param {string} name */
    signal(name) {
        return numberIn(this.monitor?.status.signals ?? {}, name);
    }

    /** @param {string} kind @param {string} name */
    held(kind, name) {
        return this.monitor?.status.holds.find((hold) => hold.kind === kind && hold.name === name);
    }

    /** @param {string} kind @param {string} name */
    toggleHold(kind, name, value = 0) {
        return this.ask({ hold: { kind, name, value, release: Boolean(this.held(kind, name)) } });
    }

    /** @param {string} path */
    select(path) {
        this.selection = path;
        this.#emit("selection", path);
        this.redraw();
    }

    /** @param {string} text */
    notify(text, failed = false) {
        this.#showsFailure = failed;
        this.#emit("notice", { text, failed });
    }

    /** @param {boolean} listening */
    listen(listening) {
        this.#listening = listening;
        return this.#subscribe();
    }

    redraw() {
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(() => {
            if (this.monitor && this.description) {
                this.#emit("frame", { monitor: this.monitor, description: this.description });
            }
        });
    }

    /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
    #emit(name, detail) {
        this.#events.dispatchEvent(new CustomEvent(name, { detail }));
    }

    #subscribe() {
        return this.#connection.ask({
            token: this.#token,
            subscribe: { monitor: true, listen: this.#listening },
        });
    }

    async #greet() {
        // A new run of the daemon counts its revisions afresh.
        this.#edition = "";
        const { error, done, monitor } = await this.#subscribe();
        if (error) {
            this.#connection.close();
            this.#emit("link", "refused");
        } else if (done || monitor) {
            this.#emit("link", "online");
        }
    }

    #describe = oneAtATime(async () => {
        const { description } = await this.#connection.ask({ describe: {} });
        if (description) {
            this.description = description;
            this.#emit("description", description);
            this.redraw();
        }
    });

    /** @param {ServerMessage} message */
    #hear({ monitor, audio, error }) {
        if (audio) {
            this.#emit("audio", audio);
        } else if (error) {
            this.notify(error.message, true);
        } else if (monitor) {
            const edition = `${monitor.revision} ${monitor.status.scene}`;
            if (edition !== this.#edition) {
                clearTimeout(this.#settling);
                this.#settling = setTimeout(this.#describe, this.#edition ? SETTLE_MS : 0);
                this.#edition = edition;
            }
            this.monitor = monitor;
            this.#emit("monitor", monitor);
            this.redraw();
        }
    }
}
