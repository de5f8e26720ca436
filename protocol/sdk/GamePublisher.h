#pragma once

// The header that a C++ game includes. docs/library.md describes the library.

#include "protocol/base/Error.h"
#include "protocol/base/EventId.h"
#include "protocol/model/DebugShape.h"
#include "protocol/model/Header.h"
#include "protocol/sdk/Watched.h"
#include "protocol/transport/Defaults.h"

namespace walkerscope {

/// The settings of a GamePublisher. Each has a default.
struct GameOptions {
    std::string machine = "server";       ///< The machine named "server" is the server; any other is a client.
    std::string address = defaultAddress; ///< A port, host:port or tcp://host:port. The port "*" picks a free one.
    /// The watches that clients get from the server. Give every machine the same list.
    std::vector<std::string> replicated{};
    float allowedLag = 3;     ///< Seconds that a client may lag behind, if it does not set net.snapshotTick.
    bool allowRemote = false; ///< Allows an address that other computers can reach. The stream is not encrypted.
    std::size_t backlogBytes = defaultBacklogBytes; ///< The oldest frames are dropped past this size.
    Header header{};       ///< Title, tick rate, terrain, modules and tuning, for a game that has them.
    std::string profile{}; ///< The path of a profile, whose settings override the header's; empty for none.
};

/// Publishes one machine's view of a game. No call waits for the network: a background thread serves subscribers from a
/// bounded backlog. Use it from one thread at a time.
class GamePublisher {
public:
    /// Binds the address, and reads the profile. Throws Error.
    explicit GamePublisher(GameOptions options = {});
    /// Ends the run, and waits up to a second for subscribers that are behind. Frames not fetched by then are lost.
    ~GamePublisher();

    /// Returns a message for each declaration that was malformed, and so left out.
    const std::vector<std::string>& notices() const;
    /// Returns the bound address, with the real port where "*" was given.
    const std::string& address() const;

    /// Returns this machine's copy of an entity, which the first call creates. `id` starts at 1, and is the same on
    /// every machine. A known id with another name or kind is a new entity with no values; an empty name, kind or team
    /// changes nothing. The reference is valid until remove(). Throws Error for id 0, or past the limit of entities.
    Watched& entity(EntityId id, const std::string& name, const std::string& kind, const std::string& team = {},
                    EntityId parent = noEntity);
    /// Calls entity() for an entity of the kind "walker".
    Watched& walker(EntityId id, const std::string& name, const std::string& team = {})
    {
        return entity(id, name, {}, team);
    }
    /// Returns the copy that entity() has created, or null if there is none.
    Watched* find(EntityId id);
    /// Sets the entity that this one belongs to. An unknown `id` is ignored.
    void setParent(EntityId id, EntityId parent);
    /// Deletes this machine's copy, and records the event stream.out. An unknown `id` is ignored.
    void remove(EntityId id);
    /// Returns the fields and watches of the machine itself.
    Watched& machine();

    /// Records an event for the next frame. Send the returned id along with a network message, so that the receiver can
    /// name it as a `cause`. Throws Error past the limits of values and events.
    EventId event(std::string kind, EntityId entity = noEntity, Values values = {}, EventId cause = {});

    /// Draws a shape in the next frame. Throws Error for a shape that cannot be drawn; only that shape is lost.
    void draw(DebugShape shape);
    /// Removes a named shape.
    void erase(const std::string& name, EntityId entity = noEntity) { draw({Draw::Erase, entity, name}); }

    /// Publishes the current values as a frame. `tick` is this machine's estimate of the server's tick. A tick that is
    /// not later than the last is skipped, and its events wait for the next frame. One that is over two seconds earlier
    /// begins a new run. Throws Error for a negative tick, or a frame past the protocol's limits.
    void publish(Tick tick);
    /// Tells subscribers that the run is over. They can still fetch it until the publisher is destroyed, and the
    /// next publish() begins a new run.
    void end();

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace walkerscope
