#pragma once

#include "protocol/model/Error.h"
#include "protocol/transport/Publisher.h"

#include <map>

namespace walkerscope {

/// The fields and watches of a walker, or of the machine itself. Each is unknown until it is set, and then holds.
class Watched : public State {
public:
    /// A value under a name of the game's own: a flag, an integer, a float, text or a Vec3.
    template <typename T>
    void watch(const std::string& name, const T& value)
    {
        replaceWatches(Values().add(name, value));
    }

private:
    void replaceWatches(const Values& values);
};

struct GameOptions {
    std::string machine = "server"; ///< The machine of this name is the server; any other is a client.
    std::string address = defaultAddress;
    /// The watches that clients get from the server. Give every machine the same list.
    std::vector<std::string> replicated{};
    float allowedLag = 3; ///< Seconds that a client may trail by, where it does not set net.snapshotTick.
    bool allowRemote = false;
    std::size_t backlogBytes = PublisherOptions().backlogBytes;
    Header header{}; ///< Title, tick rate, terrain, modules and tuning, for a game that has them.
};

/// Publishes one machine's view of a game. Nothing here waits for the network: a thread of its own serves those who
/// attach, from a bounded backlog. For one thread at a time.
class GamePublisher {
public:
    /// Binds the address. Throws Error.
    explicit GamePublisher(GameOptions options = {});
    /// Ends the run. Frames that no subscriber has fetched yet go with it; see end().
    ~GamePublisher();

    /// The bound address, with the real port where "*" was given.
    const std::string& address() const { return m_publisher.address(); }

    /// This machine's copy, which the first call makes. `id` is from 1, and the same on every machine.
    /// The reference holds until remove(). Throws Error for id 0.
    Watched& walker(EntityId id, const std::string& name, const std::string& team = {});
    void remove(EntityId id);
    Watched& machine() { return m_machine; }

    /// Goes out with the next frame. Send the id along with a message, and name it as the cause of what follows.
    EventId event(std::string kind, EntityId walker = noEntity, Values values = {}, EventId cause = {});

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
    };

    void send(Tick tick);

    GameOptions m_options;
    Publisher m_publisher;
    Watched m_machine;
    std::map<EntityId, Copy> m_copies;
    std::vector<Event> m_events;
    std::uint64_t m_eventCount = 0;
    std::optional<Tick> m_lastTick; ///< None between runs.
};

} // namespace walkerscope
