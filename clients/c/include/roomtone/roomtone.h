/* libroomtone: tells the Roomtone daemon what is around a game's listener.
 *
 * Create a client. In each frame, set what has changed, add some rays, and commit.
 *
 * - Nothing leaves until roomtone_commit. What is set holds until it is set again, and the library
 *   repeats it through loading screens and restarts of the daemon. Rays and plays are sent once.
 * - No call but create and destroy waits, locks, allocates or makes a system call, with or without
 *   a daemon. (A client that writes a script is the exception.)
 * - A client is for one thread at a time. Clients share nothing.
 * - A call that fails changes nothing, and returns a negative code. roomtone_error says why.
 * - Zero is the default of every field of a struct. A flag is an int32_t, and true unless zero.
 * - Text is UTF-8, and is copied, as arrays are. A name has at most 256 bytes. Where one is
 *   optional, NULL and "" both mean none.
 * - Lengths and directions are in the game's own units and axes: the scene says which. Numbers lie
 *   within 1e12 of zero.
 *
 * Only roomtone_options ever grows. Functions use the C calling convention. */
#ifndef ROOMTONE_ROOMTONE_H
#define ROOMTONE_ROOMTONE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stdint.h>

#if defined(_WIN32) && defined(ROOMTONE_EXPORTS)
#define ROOMTONE_API __declspec(dllexport)
#elif defined(ROOMTONE_EXPORTS) && defined(__GNUC__)
#define ROOMTONE_API __attribute__((visibility("default")))
#else
#define ROOMTONE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

/** Zero or more is success: some calls return a count or an id. */
typedef int32_t roomtone_result;
enum {
    ROOMTONE_OK = 0,
    ROOMTONE_ERROR_NULL = -1,      /**< A pointer that is needed is NULL. */
    ROOMTONE_ERROR_VALUE = -2,     /**< NaN, out of range, not UTF-8, or at odds with another. */
    ROOMTONE_ERROR_LIMIT = -3,     /**< Past a capacity. */
    ROOMTONE_ERROR_SYSTEM = -4,    /**< No memory or thread, or the script cannot be written. */
    ROOMTONE_ERROR_REFUSED = -5,   /**< Only in an answer: the daemon refused the question. */
    ROOMTONE_ERROR_UNANSWERED = -6 /**< Only in an answer: no daemon replied within a second. */
};

typedef struct roomtone_client roomtone_client;

/** Why the client's last failed call failed, until the next one does. For NULL, the same for this
 *  thread's calls that had no client, such as roomtone_create. It never returns NULL. */
ROOMTONE_API const char* roomtone_error(const roomtone_client* client);

/** Such as "0.1.0". */
ROOMTONE_API const char* roomtone_version(void);

/* ---- The client ---- */

typedef struct roomtone_options {
    uint32_t struct_size; /**< sizeof(roomtone_options). ROOMTONE_OPTIONS_INIT sets it. */
    uint32_t port;        /**< Default: 7460. */
    const char* host;     /**< A name or an address. Default: 127.0.0.1. */
    const char* name;     /**< What the daemon's status calls this game. */
    const char* token;    /**< For a daemon on another host: the game token of `roomtone ctl pair`. */

    /** A scene file. With one, the library runs `PROGRAM serve SCENE --port PORT ARGUMENTS...` whenever
     *  no daemon has the port. That child ends with the client, or with the game however it ends. */
    const char* daemon_scene;
    const char* daemon_program;          /**< Default: roomtone, on the PATH. */
    const char* const* daemon_arguments; /**< Such as "--scene", "cave.toml". */

    /** With a path, the client has no thread or socket: each commit writes what it would have sent to
     *  this file, as a script for `roomtone render`. See roomtone_set_time. */
    const char* script_path;

    uint32_t daemon_argument_count;
    uint32_t ray_budget;  /**< Directions that roomtone_next_rays gives in a frame. Default: 32. */
    uint32_t max_members; /**< Over all populations. Default: 16,384. At most 150,000. */
    uint32_t max_objects; /**< Default: 1,024. At most 16,384. */
    uint32_t max_rays;    /**< Added in one frame. Default: 2,048. At most 16,384. */
    uint32_t max_zones;   /**< Over all scenes. Default: 1,024. At most 16,384. */
} roomtone_options;

#define ROOMTONE_OPTIONS_INIT {sizeof(roomtone_options), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}

/** Succeeds with or without a daemon, and does not wait for one. `options` may be NULL. */
ROOMTONE_API roomtone_result roomtone_create(const roomtone_options* options, roomtone_client** client);

/** Gives what was committed up to 0.1 s to leave, and frees the client. NULL is harmless. */
ROOMTONE_API void roomtone_destroy(roomtone_client* client);

/** Ends a frame: all that was set, added, played and asked since the last one goes together. */
ROOMTONE_API roomtone_result roomtone_commit(roomtone_client* client);

/** The game's own time, from 0 to 7 days, for the commits that follow. Only a script uses it. */
ROOMTONE_API roomtone_result roomtone_set_time(roomtone_client* client, double seconds);

/* ---- The listener ---- */

typedef struct roomtone_vec3 {
    double x, y, z;
} roomtone_vec3;

typedef struct roomtone_pose {
    roomtone_vec3 position;
    roomtone_vec3 forward;  /**< Of any length. Zero: the forward of the scene's axes. */
    roomtone_vec3 up;       /**< Likewise, and not parallel to forward. */
    roomtone_vec3 velocity; /**< In each second. Only for Doppler. */
} roomtone_pose;

/** The camera. Panning follows it. */
ROOMTONE_API roomtone_result roomtone_set_listener(roomtone_client* client, const roomtone_pose* pose);
/**
 * In third person, all but panning follows the character: cast rays from there, and give that as their
 * origin. NULL goes back to first person.
 */
ROOMTONE_API roomtone_result roomtone_set_character(roomtone_client* client, const roomtone_pose* pose);
/** The listener did not travel to where it is in this frame. Long jumps are noticed without it. */
ROOMTONE_API roomtone_result roomtone_teleport(roomtone_client* client);

/** Above street level. Until it is set, or once it is forgotten, it is the position's up coordinate. */
ROOMTONE_API roomtone_result roomtone_set_height(roomtone_client* client, double height);
/** From 0, dry, to 1, submerged. */
ROOMTONE_API roomtone_result roomtone_set_underwater(roomtone_client* client, double amount);
/** The thickness of what is overhead. */
ROOMTONE_API roomtone_result roomtone_set_cover(roomtone_client* client, double thickness);
ROOMTONE_API roomtone_result roomtone_set_paused(roomtone_client* client, int32_t paused);

/* ---- The scene and the mix. Each of the four tables holds 1,024 names. ---- */

/** Crossfades to one of the daemon's named scenes, in 0 to 60 seconds. NULL is its first. */
ROOMTONE_API roomtone_result roomtone_set_scene(roomtone_client* client, const char* name, double fade);
/** Takes the place of the zone's, the soundscape's and the default mixer. NULL gives it back. */
ROOMTONE_API roomtone_result roomtone_set_mixer(roomtone_client* client, const char* name);
/** Takes the place of the zone's soundscape. NULL gives it back. */
ROOMTONE_API roomtone_result roomtone_set_soundscape(roomtone_client* client, const char* name);
/** Where the soundscape's position 0 to 7 is. NULL unsets it. */
ROOMTONE_API roomtone_result roomtone_set_soundscape_position(roomtone_client* client, uint32_t index,
                                                              const roomtone_vec3* position);

/** Becomes the signal var.NAME. */
ROOMTONE_API roomtone_result roomtone_set_variable(roomtone_client* client, const char* name, double value);
/** The amount of a mix layer, from 0 to 1. */
ROOMTONE_API roomtone_result roomtone_set_layer(roomtone_client* client, const char* name, double amount);
/** The linear gain of the game's own loudest sound in a mix group, for ducking and triggers. */
ROOMTONE_API roomtone_result roomtone_set_level(roomtone_client* client, const char* group, double gain);
/** The player's setting of a slider or a mix group, as a linear gain. */
ROOMTONE_API roomtone_result roomtone_set_volume(roomtone_client* client, const char* name, double gain);

enum {
    ROOMTONE_VARIABLES = 1,
    ROOMTONE_LAYERS = 2,
    ROOMTONE_LEVELS = 4,
    ROOMTONE_VOLUMES = 8,
    ROOMTONE_POPULATIONS = 16, /**< By kind. */
    ROOMTONE_HEIGHT = 32       /**< It has no name. */
};

/** Puts `name` back to its default, or everything if it is NULL, in each of the above that is in `what`. */
ROOMTONE_API roomtone_result roomtone_forget(roomtone_client* client, uint32_t what, const char* name);

/* ---- What is around ---- */

/** Things of one kind in one state, as individuals or as densities. */
typedef struct roomtone_population {
    const char* kind;
    const char* state;    /**< Optional. */
    const float* offsets; /**< x, y, z of each member, from the origin: 3 * count floats. */
    const float* counts;  /**< Optional: how many stand at each offset. Default: one. */
    const uint32_t* ids;  /**< Optional: they let a swarm's call follow its member. */
    uint32_t count;
    int32_t has_origin;   /**< Without one, it is where the listener is at the next commit. */
    roomtone_vec3 origin; /**< With an origin of zero, offsets are positions in the world. */
} roomtone_population;

/** Replaces the population of that kind and state, of which there may be 1,024. A count of 0 removes it.
 *  Members stay where they are in the world as the listener moves, so it need not be set in each frame. */
ROOMTONE_API roomtone_result roomtone_set_population(roomtone_client* client,
                                                     const roomtone_population* population);

/** Something that sounds can follow, or that the game casts rays from. */
typedef struct roomtone_object {
    const char* id;   /**< The game's own name for it, or that of one of the scene's emitters. */
    const char* loop; /**< Optional: one of the scene's looping events, which plays while it is listed. */
    roomtone_vec3 position;
    roomtone_vec3 velocity;
    double gain_db;     /**< Of the loop: -200 to 40. */
    double pitch;       /**< Of the loop: 0.125 to 4. Default: 1. */
    int32_t at_emitter; /**< It is where the scene puts the emitter, and `position` is not used. */
    int32_t reserved;
} roomtone_object;

/** Replaces the whole list of objects. */
ROOMTONE_API roomtone_result roomtone_set_objects(roomtone_client* client, const roomtone_object* objects,
                                                  uint32_t count);

typedef struct roomtone_ray {
    const char* material; /**< What it hit, or "" if that is not known. NULL: it hit nothing. */
    roomtone_vec3 offset; /**< From where it began to the hit, or to its end. A miss's is not zero. */
    roomtone_vec3 normal; /**< Of the surface. Zero if it is not known. */
} roomtone_ray;

/** Writes the next unit directions to cast in, and returns how many: `capacity`, or what is left of this
 *  frame's budget. Any run of them is spread evenly over the sphere. */
ROOMTONE_API roomtone_result roomtone_next_rays(roomtone_client* client, roomtone_vec3* directions,
                                                uint32_t capacity);

/** Adds the listener's rays. With a NULL origin they began where the listener is at the next commit. */
ROOMTONE_API roomtone_result roomtone_add_rays(roomtone_client* client, const roomtone_vec3* origin,
                                               const roomtone_ray* rays, uint32_t count);

/** Adds rays cast from an object's position. They count if it is in the list at the next commit. */
ROOMTONE_API roomtone_result roomtone_add_object_rays(roomtone_client* client, const char* id,
                                                      const roomtone_ray* rays, uint32_t count);

/* ---- One-shots ---- */

/** All that the rules of mix groups ask about a sound. Each is optional. */
typedef struct roomtone_sound {
    const char* file;         /**< Inside the scene's sound folder. At most 1,024 bytes. */
    const char* entity_class; /**< Of the entity that makes it. */
    const char* channel;      /**< Such as CHAN_VOICE. */
    const char* group;        /**< A group that it is in, ahead of any that the rules find. */
    double sound_level;       /**< In dB. */
    int32_t has_sound_level;
    int32_t reserved;
} roomtone_sound;

typedef struct roomtone_one_shot {
    const char* event;        /**< One of the scene's events. Give this or sound.file. */
    const char* object;       /**< For an event, in place of a position: an object's id, to follow. */
    const roomtone_ray* rays; /**< Optional: cast from its position, to give it the reverb there. */
    uint32_t ray_count;
    int32_t has_position; /**< Without one it fills the speakers, as a bed does. */
    roomtone_vec3 position;
    double gain_db;       /**< -200 to 40. */
    double pitch;         /**< 0.125 to 4. Default: 1. */
    double falloff_near;  /**< Full level inside this distance, */
    double falloff_far;   /**< and silent beyond this. With both zero: 2 m and 100 m. */
    double send;          /**< The share sent to the reverb, from 0 to 4. */
    int32_t has_send;     /**< Without it, 1. */
    int32_t ignore_zones; /**< No zone turns it down or muffles it. */
    roomtone_sound sound;
} roomtone_one_shot;

/** Plays it once. If no daemon can take it within half a second of the commit, it is dropped. */
ROOMTONE_API roomtone_result roomtone_play(roomtone_client* client, const roomtone_one_shot* shot);

/* ---- Zones ---- */

typedef struct roomtone_named_value {
    const char* name;
    double value;
} roomtone_named_value;

enum {
    ROOMTONE_SHAPE_INHERITED = 0, /**< That of the scene's zone that it starts from. */
    ROOMTONE_SHAPE_SPHERE = 1,
    ROOMTONE_SHAPE_BOX = 2,
    ROOMTONE_SHAPE_PRISM = 3
};

typedef struct roomtone_zone {
    const char* id;   /**< With the name of one of the scene's zones, it takes that one's place. */
    const char* like; /**< Optional, as are the next three: a zone of the scene to start from. */
    const char* reverb;
    const char* mixer;
    const char* soundscape;
    const roomtone_named_value* settings; /**< By their keys in a scene: exterior_volume, blend... */
    const double* points;                 /**< A prism's: the two coordinates of each that are not up. */
    const roomtone_vec3* positions;       /**< The soundscape's, from position 0. */
    uint32_t setting_count;
    uint32_t point_count;     /**< 3 to 256. */
    uint32_t position_count;  /**< At most 8. */
    uint32_t unset_positions; /**< Bit N leaves out position N. */
    int32_t shape;
    int32_t reserved;
    roomtone_vec3 center; /**< Of a sphere or a box. */
    double radius;        /**< Of a sphere. */
    roomtone_vec3 size;   /**< Of a box. */
    double rotation;      /**< Of a box, in degrees about the up axis. */
    double bottom, top;   /**< Of a prism. It has no end in a way that has no flag. */
    int32_t has_bottom, has_top;
} roomtone_zone;

/** Adds a zone to the scene that is set now, or replaces the whole of the one with its id. It stays with
 *  that scene while another plays. What only the scene can fault comes back as a warning. */
ROOMTONE_API roomtone_result roomtone_put_zone(roomtone_client* client, const roomtone_zone* zone);
/** Removes one of the game's zones, or one of the scene's own, from the scene that is set now. */
ROOMTONE_API roomtone_result roomtone_remove_zone(roomtone_client* client, const char* id);
/** Removes every zone that the game has put, in every scene. */
ROOMTONE_API roomtone_result roomtone_clear_zones(roomtone_client* client);

/* ---- What the daemon says. Pointers in a result last until the same function is next called. ---- */

typedef struct roomtone_reflection {
    roomtone_vec3 direction; /**< A unit vector towards the wall. */
    double delay, gain;
} roomtone_reflection;

/** Levels in millibels and times in seconds, as Unity's AudioReverbFilter takes them. */
typedef struct roomtone_i3dl2 {
    double room, room_hf, decay_time, decay_hf_ratio, reflections, reflections_delay, reverb, reverb_delay;
    double diffusion, density, hf_reference;
} roomtone_i3dl2;

/** The properties of OpenAL's AL_EFFECT_EAXREVERB. */
typedef struct roomtone_efx {
    double density, diffusion, gain, gain_hf, decay_time, decay_hf_ratio, decay_lf_ratio;
    double reflections_gain, reflections_delay, late_reverb_gain, late_reverb_delay;
    double hf_reference, lf_reference;
} roomtone_efx;

typedef struct roomtone_acoustics {
    double decay, decay_low, decay_high; /**< Seconds to fall by 60 dB: in the mid band, below, above. */
    double level;                        /**< The reverb's linear gain. */
    double pre_delay;                    /**< Seconds. */
    roomtone_i3dl2 i3dl2;
    roomtone_efx efx;
    const roomtone_reflection* reflections;
    const roomtone_named_value* reverbs; /**< The scene's reverbs in it, and their shares of the power. */
    uint32_t reflection_count, reverb_count;
} roomtone_acoustics;

/** What the game's own mixer needs in order to follow the daemon's. Names are "" for none. */
typedef struct roomtone_mix {
    const char* scene;
    const char* zone; /**< The highest that the listener is in. */
    const char* mixer;
    const char* soundscape;
    const roomtone_named_value* groups; /**< Linear gains, sorted by name. */
    const roomtone_named_value* layers; /**< Amounts, sorted by name. */
    uint32_t group_count, layer_count;
} roomtone_mix;

/** Each gives the latest, and returns 1; or, with no daemon, gives zeros and "", and returns 0. */
ROOMTONE_API roomtone_result roomtone_get_acoustics(roomtone_client* client, roomtone_acoustics* acoustics);
ROOMTONE_API roomtone_result roomtone_get_mix(roomtone_client* client, roomtone_mix* mix);

typedef struct roomtone_warning {
    const char* message; /**< A whole sentence, for the game's log. */
    const char* name;    /**< The name that the scene does not know, or "" for any other trouble. */
} roomtone_warning;

/** Returns 1 with the oldest unread warning, or 0. They tell of unknown names, of what the daemon refused,
 *  and of a daemon that would not start. Each is given once, and 256 can wait. */
ROOMTONE_API roomtone_result roomtone_next_warning(roomtone_client* client, roomtone_warning* warning);

enum { ROOMTONE_SUBSCRIBE_ACOUSTICS = 1, ROOMTONE_SUBSCRIBE_MIX = 2, ROOMTONE_SUBSCRIBE_WARNINGS = 4 };

/** Which of those three the daemon sends. A new client has all. */
ROOMTONE_API roomtone_result roomtone_subscribe(roomtone_client* client, uint32_t what);

/** What the mix would now do to a sound. */
typedef struct roomtone_sound_mix {
    double gain;       /**< Linear, with layers, solo, ducking and the player's volumes. */
    double level, dsp; /**< Factors on its sound level in dB, and on its reverb send. */
    double lowpass_hz;
    const char* group;         /**< The one that controls it, or "". */
    const char* const* groups; /**< All that it is in, first match first. */
    uint32_t group_count;
    uint32_t reserved;
} roomtone_sound_mix;

typedef struct roomtone_answer {
    int32_t id;                   /**< What the question's call returned. */
    roomtone_result result;       /**< ROOMTONE_OK, ROOMTONE_ERROR_REFUSED or ROOMTONE_ERROR_UNANSWERED. */
    const char* error;            /**< Why, or "". */
    roomtone_sound_mix sound_mix; /**< For roomtone_ask_group_of. */
    roomtone_acoustics acoustics; /**< For roomtone_ask_acoustics_of. */
} roomtone_answer;

/** Each returns an id above zero, and gets exactly one answer. 256 can be unanswered or unread. */
ROOMTONE_API roomtone_result roomtone_ask_group_of(roomtone_client* client, const roomtone_sound* sound);
/** Of an object or an emitter by its id, of a position, or of rays cast from one. Each is optional. */
ROOMTONE_API roomtone_result roomtone_ask_acoustics_of(roomtone_client* client, const char* id,
                                                       const roomtone_vec3* position,
                                                       const roomtone_ray* rays, uint32_t ray_count);
/** Returns 1 with the oldest unread answer, or 0. */
ROOMTONE_API roomtone_result roomtone_next_answer(roomtone_client* client, roomtone_answer* answer);

typedef struct roomtone_link {
    int32_t connected;    /**< A daemon is there, and answering. */
    uint32_t connections; /**< Counts since the client was made, as are the rest. */
    uint64_t snapshots_sent;
    uint64_t plays_sent;
    uint64_t plays_dropped;
} roomtone_link;

ROOMTONE_API roomtone_result roomtone_get_link(roomtone_client* client, roomtone_link* link);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
