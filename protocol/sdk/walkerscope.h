/* Walkerscope for games that cannot link C++. It is the same library as GamePublisher.h, which has the details.
 *
 * No exception crosses these functions. Those that return an int give 1 for success and 0 for a failure, which affects
 * only that call; wks_error() then says why. Text is UTF-8, and is copied. Optional text may be NULL. One thread at a
 * time may use a publisher. */
#ifndef WALKERSCOPE_H
#define WALKERSCOPE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Publishes one machine's view of a game. */
typedef struct wks_publisher wks_publisher;

/* Members that are left at zero get their defaults. */
typedef struct wks_options {
    const char* machine; /* "server" by default; any other is a client */
    const char* address; /* a port or tcp://host:port; 7450 by default */
    const char* profile; /* the path of a profile, with the game's declarations */
    const char* title;   /* shown in the window */
    int tick_rate;       /* 60 by default */
    int allow_remote;    /* 1 allows an address that other computers can reach */
} wks_options;

/* Binds the address and reads the profile. Returns NULL for a failure. */
wks_publisher* wks_open(const wks_options* options);
/* Ends the run and frees the publisher. */
void wks_close(wks_publisher* publisher);
/* Returns the cause of this thread's last failure. Right after wks_open(), it names any declarations that were left
 * out. */
const char* wks_error(void);
/* Returns the bound address, with the real port where "*" was given. */
const char* wks_address(const wks_publisher* publisher);

/* Creates this machine's copy of an entity, unless it exists. `id` starts at 1, and is the same on every machine; a
 * `parent` of 0 is none. A known id with another name or kind is a new entity. */
int wks_entity(wks_publisher* publisher, uint32_t id, const char* name, const char* kind, const char* team,
               uint32_t parent);
/* Sets the entity that this one belongs to. */
int wks_set_parent(wks_publisher* publisher, uint32_t id, uint32_t parent);
/* Deletes this machine's copy of an entity. */
int wks_remove(wks_publisher* publisher, uint32_t id);

/* Set a field like "body.position", or a watch under any other name. It keeps its value until it is set again.
 * Entity 0 is the machine itself. */
int wks_set_bool(wks_publisher* publisher, uint32_t entity, const char* name, int value);
int wks_set_int(wks_publisher* publisher, uint32_t entity, const char* name, int64_t value);
int wks_set_float(wks_publisher* publisher, uint32_t entity, const char* name, double value);
int wks_set_text(wks_publisher* publisher, uint32_t entity, const char* name, const char* value);
int wks_set_vector(wks_publisher* publisher, uint32_t entity, const char* name, float x, float y, float z);
/* Sets the quaternion body.rotation. */
int wks_set_rotation(wks_publisher* publisher, uint32_t entity, float x, float y, float z, float w);

/* Give the next event its values, and the event that led to it on any machine. */
int wks_value_bool(wks_publisher* publisher, const char* name, int value);
int wks_value_int(wks_publisher* publisher, const char* name, int64_t value);
int wks_value_float(wks_publisher* publisher, const char* name, double value);
int wks_value_text(wks_publisher* publisher, const char* name, const char* value);
int wks_value_vector(wks_publisher* publisher, const char* name, float x, float y, float z);
int wks_cause(wks_publisher* publisher, const char* machine, uint64_t counter);
/* Records an event. Returns its counter, for wks_cause() on the machine that receives the effect; 0 for a failure. */
uint64_t wks_event(wks_publisher* publisher, uint32_t entity, const char* kind);

/* A debug shape, as DebugShape.h describes it. Members that are left at zero get their defaults. */
typedef struct wks_shape {
    const char* draw; /* point, text, line, arrow, sphere, cylinder, cone, box, ellipsoid or erase */
    uint32_t entity;
    const char* name;
    float at[3];
    float to[3];
    float radius;
    float size[3];
    float rotation[4];
    const char* color;
    const char* text;
    const char* layer;
    int local;
    uint32_t milliseconds;
} wks_shape;

/* Draws a shape in the next frame. */
int wks_draw(wks_publisher* publisher, const wks_shape* shape);

/* Publishes the current values as a frame. `tick` is this machine's estimate of the server's tick. */
int wks_publish(wks_publisher* publisher, int64_t tick);
/* Tells subscribers that the run is over. They can fetch it until wks_close(). */
int wks_end(wks_publisher* publisher);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
