#include "tests/recordings/import/ArenaPlay.h"

#include "tests/recordings/import/ArenaLink.h"
#include "tests/recordings/import/LogPrinter.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace walkerscope::test {
namespace {

constexpr int clientCount = 2;
constexpr EntityId door = 1;
constexpr EntityId firstPlayer = 2;
constexpr int lastingCoins = 3;
constexpr int magazine = 12;

// In ticks.
constexpr Tick snapshotEvery = 3;
constexpr Tick bulletLife = 72;
constexpr Tick arenaFaultBegins = 5 * 60;
constexpr Tick lostToggleLasts = 330;
constexpr Tick mostInputsInPacket = 12;

/// A coin or a bullet.
struct Thing {
    const char* kind;
    Vec3 start;
    Vec3 velocity{}; ///< For each tick.
    Tick made = 0;
    Tick ends = maxTick;
};

struct Player {
    Tick steps = 0; ///< How far it has walked.
    Vec3 shove{};   ///< How far hits have pushed it off its way.
    int health = 100;
    int weapon = 0;
    int ammo = magazine;
};

struct World {
    bool isOpen = false;
    std::map<int, Player> players;
    std::map<EntityId, Thing> things;
    std::vector<Event> events;
    std::uint64_t eventCount = 0;
};

struct ArenaClient {
    Tick joins;
    LinkTroubles troubles;
    ArenaLink down;
    ArenaLink up;
    World world{};
    Tick snapshot = -1;
    Tick inputs = 0;
    Tick inputsApplied = 0;   ///< On the server.
    Tick inputsConfirmed = 0; ///< As far as the client knows.
    int shotsFired = 0;
    int shotsAnswered = 0;
};

Vec3 placeOf(int index, const Player& player)
{
    const float time = static_cast<float>(player.steps) / 60 + static_cast<float>(index) * 9;
    return Vec3{17 * std::sin(time * 0.23F) + 3 * std::sin(time * 0.9F), 0, 15 * std::cos(time * 0.31F)} + player.shove;
}

float headingOf(int index, Player player)
{
    const Vec3 before = placeOf(index, player);
    player.steps += 6;
    const Vec3 way = placeOf(index, player) - before;
    return std::atan2(way.x, way.z) * 180 / std::numbers::pi_v<float>;
}

class Arena {
public:
    Arena(std::uint64_t seed, Fault fault, bool declares)
        : m_random(seed, "arena"), m_fault(fault), m_declares(declares)
    {
        for (int index = 0; index < clientCount; ++index) {
            const LinkTroubles troubles = drawTroubles(index == 0 && fault != Fault::None);
            const Tick joins = m_random.integer(10, index == 0 ? 50 : 400);
            m_clients.push_back({joins,
                                 troubles,
                                 {troubles, {seed, "down", static_cast<std::uint64_t>(index)}},
                                 {troubles, {seed, "up", static_cast<std::uint64_t>(index)}}});
            const auto text = [](TickRange ticks) {
                return ticks.empty() ? "none" : fmt::format("{}-{}", ticks.first, ticks.last);
            };
            m_play.description += fmt::format("c{}: joins {}, latency {}, loss {}, outage {}, blocked {}, frozen {}; ",
                                              index + 1, joins, troubles.latency, troubles.loss, text(troubles.outage),
                                              text(troubles.blocked), text(troubles.frozen));
        }
        for (int coin = 0; coin < lastingCoins; ++coin)
            spawn({"coin", {8.0F * static_cast<float>(coin - 1), 0, 3}});
    }

    ArenaPlay play()
    {
        for (m_tick = 0; m_tick <= arenaLastTick; ++m_tick) {
            stepServer();
            m_play.frames.push_back(frameOf(m_server, -1));
            for (int index = 0; index < clientCount; ++index) {
                if (m_tick >= m_clients[index].joins && !m_clients[index].troubles.frozen.contains(m_tick)) {
                    stepClient(index);
                    m_play.frames.push_back(frameOf(m_clients[index].world, index));
                }
            }
        }
        return std::move(m_play);
    }

private:
    LinkTroubles drawTroubles(bool sparesFault)
    {
        const auto draw = [&](Tick longest) {
            const Tick first = m_random.integer(sparesFault ? arenaFaultTicks.last + 180 : 0, arenaLastTick);
            return m_random.chance(0.35) ? TickRange{first, first + m_random.integer(60, longest)} : TickRange{};
        };
        constexpr std::array losses{0.0, 0.0, 0.02, 0.05, 0.1, 0.2};
        const Tick latency = m_random.integer(1, sparesFault ? 6 : 12);
        const double loss = losses[m_random.integer(0, std::ssize(losses) - (sparesFault ? 2 : 1))];
        return {latency, loss, draw(300), draw(360), draw(300), sparesFault ? arenaFaultTicks : TickRange{}};
    }

    bool isFaulty(int index, Fault fault) const { return index == 0 && m_fault == fault; }

    /// Tells each client that has joined, reliably.
    void tell(const std::function<void(int, World&)>& change)
    {
        for (int index = 0; index < std::ssize(m_clients); ++index) {
            if (m_server.players.contains(index))
                m_clients[index].down.sendReliably(m_tick, [=, this] { change(index, m_clients[index].world); });
        }
    }

    void note(World& world, const char* kind, EntityId entity) const
    {
        world.events.push_back({{"", ++world.eventCount}, m_tick, kind, entity});
    }

    void addCopy(int index, EntityId id, Thing thing)
    {
        thing.made = m_tick;
        if (isFaulty(index, Fault::BulletsAstray))
            thing.velocity = {thing.velocity.z, 0, -thing.velocity.x};
        m_clients[index].world.things.emplace(id, thing);
        note(m_clients[index].world, "stream.in", id);
    }

    void spawn(Thing thing)
    {
        const EntityId id = m_nextId++;
        thing.made = m_tick;
        m_server.things.emplace(id, thing);
        tell([=, this](int index, World&) { addCopy(index, id, thing); });
    }

    void join(int index)
    {
        const auto addPlayer = [this](World& world, int which, Player player) {
            world.players.emplace(which, player);
            note(world, "stream.in", firstPlayer + which);
        };
        tell([=](int, World& world) { addPlayer(world, index, {}); });
        m_server.players[index] = {};
        m_clients[index].down.sendReliably(m_tick, [=, this, server = m_server] {
            World& world = m_clients[index].world;
            world.isOpen = server.isOpen;
            for (const auto& [which, player] : server.players)
                addPlayer(world, which, player);
            for (const auto& [id, thing] : server.things) {
                if (thing.velocity == Vec3() && !isFaulty(index, Fault::NeverSpawned))
                    addCopy(index, id, thing);
            }
        });
    }

    void stepServer()
    {
        for (int index = 0; index < clientCount; ++index) {
            if (m_tick == m_clients[index].joins)
                join(index);
            m_clients[index].up.deliver(m_tick);
        }
        stepDoor();
        stepThings();
        for (auto& [which, player] : m_server.players)
            stepPlayer(which, player);
        for (const auto& [index, player] : m_tick % snapshotEvery == 0 ? m_server.players : std::map<int, Player>())
            sendSnapshot(index);
    }

    void stepDoor()
    {
        if (m_tick < m_nextToggle)
            return;
        const bool isLost =
            m_fault == Fault::LostToggle && m_tick >= arenaFaultBegins && !std::exchange(m_hasStruck, true);
        // If no sample shows the value after the lost one, the loss looks like a late change.
        const Tick shortest = m_fault == Fault::LostToggle ? 70 : 20;
        m_nextToggle =
            m_tick + (isLost ? lostToggleLasts : m_random.integer(shortest, m_fault == Fault::None ? 360 : 120));
        m_server.isOpen = !m_server.isOpen;
        tell([isLost, isOpen = m_server.isOpen](int index, World& world) {
            world.isOpen = isLost && index == 0 ? world.isOpen : isOpen;
        });
    }

    void stepThings()
    {
        if (m_tick % 200 == 100)
            spawn({"coin",
                   {static_cast<float>(m_random.between(-15, 15)), 0, static_cast<float>(m_random.between(-15, 15))},
                   {},
                   0,
                   m_tick + m_random.integer(120, 400)});
        std::erase_if(m_server.things, [this](const auto& entry) {
            const EntityId id = entry.first;
            if (entry.second.ends > m_tick)
                return false;
            note(m_server, "stream.out", id);
            const bool isMissed =
                m_fault == Fault::MissedDespawn && entry.second.velocity == Vec3() && !std::exchange(m_hasStruck, true);
            tell([=, this](int index, World& world) {
                if ((!isMissed || index != 0) && world.things.erase(id) > 0)
                    note(world, "stream.out", id);
            });
            return true;
        });
    }

    void stepPlayer(int which, Player& player)
    {
        if (m_random.chance(1.0 / 150)) {
            player.health = player.health == 25 ? 100 : player.health - 25;
            player.shove = {static_cast<float>(m_random.between(-1.5, 1.5)), player.shove.y,
                            static_cast<float>(m_random.between(-1.5, 1.5))};
        }
        // It is lifted onto a platform, which only the server can know.
        if (m_fault == Fault::NeverCorrected && which == 0 && m_tick == arenaFaultBegins)
            player.shove.y = 6;
        if (m_random.chance(1.0 / 200)) {
            player.weapon = (player.weapon + 1) % 3;
            tell([which, weapon = player.weapon](int, World& world) { world.players[which].weapon = weapon; });
        }
        if (player.ammo == 0 && m_random.chance(1.0 / 60)) {
            player.ammo = magazine;
            m_clients[which].down.sendReliably(m_tick,
                                               [=, this] { m_clients[which].world.players[which].ammo = magazine; });
        }
    }

    void sendSnapshot(int index)
    {
        ArenaClient& client = m_clients[index];
        client.down.send(m_tick,
                         [=, this, &client, players = m_server.players, applied = client.inputsApplied, tick = m_tick] {
                             client.snapshot = tick;
                             client.inputsConfirmed = applied;
                             for (auto& [which, copy] : client.world.players) {
                                 if (const auto player = players.find(which); player != players.end()) {
                                     copy.steps = player->second.steps;
                                     copy.health = player->second.health;
                                     if (which != index || !isFaulty(index, Fault::NeverCorrected))
                                         copy.shove = player->second.shove;
                                 }
                             }
                         });
    }

    /// The server refuses some shots, and answers each with the true count.
    void fire(int index, int shot)
    {
        Player& player = m_server.players[index];
        if (player.ammo > 0 && m_random.chance(0.9)) {
            --player.ammo;
            const float angle = headingOf(index, player) * std::numbers::pi_v<float> / 180;
            spawn({"bullet", placeOf(index, player), Vec3{std::sin(angle), 0, std::cos(angle)} * 0.4F, 0,
                   m_tick + bulletLife});
        }
        m_clients[index].down.sendReliably(m_tick, [=, this, ammo = player.ammo] {
            m_clients[index].world.players[index].ammo = ammo;
            m_clients[index].shotsAnswered = shot;
        });
    }

    static int predictedAmmo(const ArenaClient& client, const Player& own)
    {
        return std::max(own.ammo - (client.shotsFired - client.shotsAnswered), 0);
    }

    void stepClient(int index)
    {
        ArenaClient& client = m_clients[index];
        client.down.deliver(m_tick);
        const auto own = client.world.players.find(index);
        if (own == client.world.players.end())
            return;
        client.up.send(m_tick, [this, index, &client, inputs = ++client.inputs] {
            m_server.players[index].steps +=
                std::min(inputs - std::exchange(client.inputsApplied, inputs), mostInputsInPacket);
        });
        if (predictedAmmo(client, own->second) > 0 && m_random.chance(1.0 / 50))
            client.up.sendReliably(m_tick, [this, index, shot = ++client.shotsFired] { fire(index, shot); });
    }

    /// `index` is -1 for the server.
    State stateOf(int which, Player player, int index) const
    {
        State state;
        if (which == index) {
            player.steps += m_clients[index].inputs - m_clients[index].inputsConfirmed;
            player.ammo = predictedAmmo(m_clients[index], player);
            if (m_declares)
                state.set(fields::body::predicted, true);
        }
        const bool isTurned = isFaulty(index, Fault::WrongHeading) && which == 1 && m_tick >= arenaFaultBegins;
        state.set(fields::body::position, placeOf(which, player));
        state.set(fields::body::yaw, headingOf(which, player) + (isTurned ? 180.0F : 0));
        if (index >= 0 && m_clients[index].snapshot >= 0)
            state.set(fields::net::snapshotTick, m_clients[index].snapshot);
        state.watches().add("health", player.health).add("weapon", player.weapon);
        if (index < 0 || which == index)
            state.watches().add("ammo", player.ammo);
        return state;
    }

    Frame frameOf(World& world, int index) const
    {
        Frame frame{index < 0 ? "server" : fmt::format("c{}", index + 1), m_tick,
                    index < 0 ? Role::Server : Role::Client};
        frame.events = std::exchange(world.events, {});
        for (Event& event : frame.events)
            event.id.machine = frame.machine;
        if (frame.events.empty() && !mayBeSampled(frame))
            return frame;
        frame.entities.reserve(1 + world.players.size() + world.things.size());
        frame.entities.push_back({door, "door", "", {}, "door"});
        frame.entities.back().state.watches().add("open", world.isOpen);
        for (const auto& [which, player] : world.players)
            frame.entities.push_back(
                {firstPlayer + which, fmt::format("p{}", which + 1), "", stateOf(which, player, index), "player"});
        for (const auto& [id, thing] : world.things) {
            frame.entities.push_back({id, thing.kind + std::to_string(id), "", {}, thing.kind});
            frame.entities.back().state.set(fields::body::position,
                                            thing.start + thing.velocity * static_cast<float>(m_tick - thing.made));
        }
        return frame;
    }

    sim::Random m_random;
    Fault m_fault;
    bool m_declares;
    bool m_hasStruck = false; ///< A fault that happens once has happened.
    Tick m_tick = 0;
    Tick m_nextToggle = 5;
    EntityId m_nextId = firstPlayer + clientCount;
    World m_server;
    std::deque<ArenaClient> m_clients;
    ArenaPlay m_play;
};

} // namespace

ArenaPlay playArena(std::uint64_t seed, Fault fault, bool declares)
{
    return Arena(seed, fault, declares).play();
}

} // namespace walkerscope::test
