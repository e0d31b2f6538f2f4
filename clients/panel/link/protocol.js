// The parts of roomtone.proto that the panel reads, in their JSON form. That file says what each field means.

/**
 * @typedef {Record<string, number>} Numbers
 * @typedef {{x: number, y: number, z: number}} Vec3
 * @typedef {{position?: Vec3, forward?: Vec3}} Pose
 * @typedef {{kind: string, state: string, offsets: number[], counts: number[]}} Population
 * @typedef {{material: string, hits: number[], normals: number[]}} Rays
 * @typedef {{kind: string, name: string, value: number}} Hold
 * @typedef {{client_id: string, name: string, audible: boolean, silent_for: number}} Game
 * @typedef {{position?: Vec3, gain: number, sound: string}} Voice
 * @typedef {{signal: string, points: number[]}} Curve
 * @typedef {{value: number, curves: Curve[]}} Control
 * @typedef {{name: string, gain: number, reason: string}} Factor
 * @typedef {{sound: string, gain: number, silenced_by: string, factors: Factor[]}} Explanation
 * @typedef {{path: string, branch: string, group: string, position?: Vec3}} Table
 * @typedef {{name: string, width: number, height: number, range: number, weights: string}} Space
 * @typedef {{width: number, height: number, columns: number, rows: number, spaces: Space[]}} BlendMap
 * @typedef {{time: number, sound: string, file: string}} Played
 * @typedef {{first_frame: number, channels: number, integers: string}} Audio
 *
 * @typedef {{id: string, sphere?: {center: Vec3, radius: number}, prism?: {points: number[]},
 *     settings: Numbers}} Zone
 * @typedef {{severity: string, file: string, line: number, column: number, message: string,
 *     cure: string}} Diagnostic
 * @typedef {{path: string, value: string, tweaked: boolean, controls: Control[], defaults: number[],
 *     min: number, max: number, unit: string, may_be_curve: boolean, help: string}} Setting
 * @typedef {{time: number, state: string, voices: number, stems: number, underruns: number,
 *     signals: Numbers, gains: Numbers, groups: Numbers, layers: Numbers, limiter_db: number,
 *     acoustics?: {decay: number, level: number, pre_delay: number}, games: Game[],
 *     messages?: {refused: number, last_refusal: string}, unknown_names: string[], device: string,
 *     layout: string, zone: string, mixer: string, scene: string, scenes: string[], unsaved: number,
 *     holds: Hold[], load_error: string, device_error: string, voice_cap: number,
 *     load: number, driver: string}} Status
 * @typedef {{status: Status, revision: number, listener?: Pose, branches: Numbers, meters: Numbers,
 *     ducks: Numbers, peaks: number[], voices: Voice[], populations: Population[], rays: Rays[],
 *     misses: number[], zones: Zone[], played: number}} Monitor
 * @typedef {{scene: string, file: string, revision: number, right: Vec3, forward: Vec3, up: Vec3,
 *     metre: number, tables: Table[], zones: Zone[], groups: string[], mixers: string[],
 *     layers: string[], signals: string[], populations: Population[], blend_map?: BlendMap,
 *     diagnostics: Diagnostic[], tweaks: {path: string, value: string}[], can_undo: boolean}} Description
 * @typedef {{id: number, done?: {message: string}, error?: {message: string}, monitor?: Monitor,
 *     audio?: Audio, description?: Description, settings?: {settings: Setting[]},
 *     explanations?: {explanations: Explanation[]}, history?: {played: Played[]}}} ServerMessage
 */

/** @param {string} base64 */
export function bytesOf(base64) {
    const text = atob(base64);
    return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Names are the scene's own, so one may be "constructor". @param {Numbers} numbers @param {string} name */
export const numberIn = (numbers, name, absent = 0) =>
    Object.hasOwn(numbers, name) ? numbers[name] : absent;
