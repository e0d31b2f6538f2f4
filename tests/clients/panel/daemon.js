import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const TONE_HZ = 200;

/** Waits until `probe` gives something true, and returns that. */
export async function until(probe) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
        const found = await probe();
        if (found) {
            return found;
        }
    }
    throw new Error(`It never came true: ${probe}`);
}

/** One second, in Sun's format, whose header is six numbers. */
function tone() {
    const file = Buffer.alloc(24 + 2 * 48_000);
    [0x2e736e64, 24, file.length - 24, 3, 48_000, 1].forEach((field, index) =>
        file.writeUInt32BE(field, 4 * index),
    );
    for (let frame = 0; frame < 48_000; ++frame) {
        file.writeInt16BE(
            Math.round(8192 * Math.sin((2 * Math.PI * TONE_HZ * frame) / 48_000)),
            24 + 2 * frame,
        );
    }
    return file;
}

/** A real daemon, with a folder of its own for its scene, token and unsaved tweaks. */
export class Daemon {
    #folder = mkdtempSync(join(tmpdir(), "roomtone-panel-"));
    #file = join(this.#folder, "scene.toml");
    #env = { ...process.env, XDG_RUNTIME_DIR: this.#folder, XDG_STATE_HOME: this.#folder };
    #process;
    #port;
    #webPort = "0";
    #game;
    wasKilled = false;

    constructor(scene) {
        writeFileSync(join(this.#folder, "tone.au"), tone());
        this.scene = scene;
    }

    get scene() {
        return readFileSync(this.#file, "utf8");
    }

    set scene(text) {
        writeFileSync(this.#file, text);
    }

    get link() {
        return this.ctl("panel").match(/http:\S+/)[0];
    }

    /** A second start takes the web port of the first. */
    async start() {
        const options = [
            "--device",
            "null",
            "--layout",
            "stereo",
            "--port",
            "0",
            "--web-port",
            this.#webPort,
        ];
        this.#process = spawn(
            process.env.ROOMTONE,
            ["serve", this.#file, ...options, "--until-stdin-closes"],
            { env: this.#env },
        );
        let log = "";
        this.#process.stderr.on("data", (text) => (log += text));
        [, this.#port, this.#webPort] = await until(() => {
            if (this.#process.exitCode !== null) {
                throw new Error(log);
            }
            return log.match(/listening on 127\.0\.0\.1:(\d+),.*127\.0\.0\.1:(\d+)\D/s);
        });
    }

    async kill() {
        this.wasKilled = true;
        if (this.#process.kill("SIGKILL")) {
            await once(this.#process, "exit");
        }
    }

    async remove() {
        clearInterval(this.#game);
        await this.kill();
        rmSync(this.#folder, { recursive: true });
    }

    ctl(...words) {
        return execFileSync(process.env.ROOMTONE, ["ctl", "--port", this.#port, ...words], {
            env: this.#env,
            encoding: "utf8",
        });
    }

    async post(message) {
        const response = await fetch(`http://127.0.0.1:${this.#webPort}/message`, {
            method: "POST",
            body: JSON.stringify(message),
        });
        return response.json();
    }

    async status() {
        return (await this.post({ status: {} })).status;
    }

    async audibleGame() {
        return (await this.status()).games.find((game) => game.audible)?.name;
    }

    /** Plays as a game from now on. */
    startGame(name, snapshot = {}) {
        // The last may be cut off by the daemon's end.
        this.#game = setInterval(
            () => this.post({ client_id: "7", client_name: name, snapshot }).catch(() => {}),
            100,
        );
    }
}
