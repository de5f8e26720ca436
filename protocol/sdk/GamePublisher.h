#pragma once

#include "protocol/base/Error.h"
#include "protocol/model/ShapeTimeline.h"
#include "protocol/transport/Publisher.h"

#include <map>
#include <unordered_map>

namespace walkerscope {

/// The fields and watches of an entity, or of the machine itself. Each is unknown until it is set, and then holds.
class Watched : public State {
public:
    /// A value under a name of the game's own: a flag, an integer, a float, text or a Vec3. It takes constant time, and
    /// allocates only for a new name or a longer text. An integer of 2^63 or more is kept as text. Throws Error past
    /// the limit of watches.
    template <typename T>
    void watch(std::string_view name, const T& value)
    {
        if constexpr (std::is_convertible_v<T, std::string_view>)
            watchText(name, value);
        else if constexpr (std::is_same_v<T, Vec3>)
            watchVector(name, value);
        else if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::uint64_t))
            valueOf(name) = value > INT64_MAX ? Value(std::to_string(value)) : Value(static_cast<std::int64_t>(value));
        else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            valueOf(name) = static_cast<std::int64_t>(value);
        else
            valueOf(name) = value;
    }

private:
    friend class GamePublisher;

    struct NameHash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name.
    };

    Value& valueOf(std::string_view name);
    void watchText(std::string_view name, std::string_view text);
    void watchVector(std::string_view name, Vec3 vector);

    /// Hints only, since watches() can be changed directly.
    std::unordered_map<std::string, std::size_t, NameHash, std::equal_to<>> m_places;
    std::string m_partName;
};

struct GameOptions {
    std::string machine = "server"; ///< The machine of this name is the server; any other is a client.
    std::string address = defaultAddress;
    /// The watches that clients get from the server. Give every machine the same list.
    std::vector<std::string> replicated{};
    float allowedLag = 3; ///< Seconds that a client may trail by, where it does not set net.snapshotTick.
    bool allowRemote = false;
    std::size_t backlogBytes = PublisherOptions().backlogBytes;
    Header header{};       ///< Title, tick rate, terrain, modules and tuning, for a game that has them.
    std::string profile{}; ///< The path of a profile, which is laid over the header; empty for none.
};

/// Publishes one machine's view of a game. Nothing here waits for the network: a thread of its own serves those who
/// attach, from a bounded backlog. For one thread at a time.
class GamePublisher {
public:
    /// Binds the address. Throws Error.
    explicit GamePublisher(GameOptions options = {});
    /// Ends the run. Frames that no subscriber has fetched yet go with it; see end().
    ~GamePublisher();

    /// A line for each declaration that was malformed, and so left out.
    const std::vector<std::string>& notices() const { return m_notices; }

    /// The bound address, with the real port where "*" was given.
    const std::string& address() const { return m_publisher.address(); }

    /// This machine's copy, which the first call makes. `id` is from 1, and the same on every machine.
    /// An id that comes with another name or kind has been used again, and is a new entity with no values. Empty ones
    /// change
    /// nothing. The reference holds until remove(). Throws Error for id 0.
    Watched& entity(EntityId id, const std::string& name, const std::string& kind, const std::string& team = {},
                    EntityId parent = noEntity);
    Watched& walker(EntityId id, const std::string& name, const std::string& team = {})
    {
        return entity(id, name, {}, team);
    }
    /// The copy that entity() has made; null if there is none.
    Watched* find(EntityId id);
    void setParent(EntityId id, EntityId parent);
    void remove(EntityId id);
    Watched& machine() { return m_machine; }

    /// Goes out with the next frame. Send the id along with a message, and name it as the cause of what follows.
    EventId event(std::string kind, EntityId walker = noEntity, Values values = {}, EventId cause = {});

    /// Goes out with the next frame. Throws Error for a shape that cannot be drawn, which costs only itself.
    void draw(DebugShape shape);
    void erase(const std::string& name, EntityId entity = noEntity) { draw({Draw::Erase, entity, name}); }

    /// Publishes all that holds now. `tick` is this machine's estimate of the server's. A tick that is not later than
    /// the last is skipped, and its events wait; one that is seconds earlier begins a new run.
    /// Throws Error for a negative tick, or a frame past the protocol's limits.
    void publish(Tick tick);
    /// Tells subscribers that the run is over. They can still fetch it until the publisher is destroyed, and the
    /// next publish() begins a new run.
    void end();

private:
    struct Copy {
        std::string name;
        std::string team;
        Watched values;
        std::string kind;
        EntityId parent = noEntity;
    };

    void send(Tick tick);
    /// Throws Error if one more entity of the kind would break a limit.
    void countNewCopy(EntityId id, const std::string& kind);
    void addShapes(Frame& frame, bool retell);

    std::vector<std::string> m_notices;
    GameOptions m_options;
    Publisher m_publisher;
    Watched m_machine;
    std::map<EntityId, Copy> m_copies;
    std::size_t m_walkerCount = 0;
    std::vector<EntityId> m_gone; ///< Since the last frame, like the next two.
    std::vector<DebugShape> m_drawn;
    std::vector<Event> m_events;
    ShapeTimeline m_shapes{m_options.header.tickRate};
    std::uint64_t m_frameCount = 0; ///< In this run.
    std::uint64_t m_eventCount = 0;
    std::optional<Tick> m_lastTick; ///< None between runs.
    bool m_hasSkippedTick = false;  ///< Since the last frame.
};

} // namespace walkerscope
