#include "app/walker/RandomScenario.h"

#include "app/hunt/Variation.h"
#include "sim/scenario/BuiltIns.h"
#include "sim/scenario/Simulations.h"
#include "sim/walker/scenario/WalkerScenario.h"
#include "sim/walker/shield/ShieldRules.h"

#include <fmt/format.h>

namespace walkerscope::hunting {
namespace {

/// How often an argument is one that the rules should refuse or correct.
constexpr double oddsOfABadArgument = 0.25;

class ScenarioGenerator {
public:
    ScenarioGenerator(std::uint64_t seed, const std::vector<std::string>& overrides)
        : m_random(seed, "scenario"), m_overrides(overrides), m_duration(m_random.integer(4, 12))
    {
        m_draft.insert("name", fmt::format("random-{}", seed));
        m_draft.insert("seed", static_cast<std::int64_t>(seed));
        m_draft.insert("duration", m_duration);
    }

    ScenarioToml generate()
    {
        if (m_random.chance(0.2))
            m_draft.insert("terrain", "hills");
        for (auto count = oneOf({1, 2, 2, 3}); count > 0; --count)
            addClient();
        m_players = m_clients;
        if (m_random.chance(0.25)) {
            m_draft.insert("server", "listen");
            m_players.emplace_back("server");
        }
        for (auto count = oneOf({1, 1, 1, 2, 2, 3}); count > 0; --count)
            addWalker();
        if (m_random.chance(0.9))
            append("depot", toml::table{{"position", spot(30, 0)}});
        networkOf(m_draft).insert("snapshot_hz", oneOf({5, 10, 20, 20, 20, 30, 60}));
        drawNetwork(m_draft, m_random, m_overrides);

        // Squaring puts more actions early, so that what they start has time to play out.
        std::vector<double> times(m_random.integer(3, 14));
        for (double& time : times)
            time = rounded(0.1 + std::pow(m_random.unit(), 2) * (m_duration - 1), 2);
        std::ranges::sort(times);
        for (const double time : times)
            addAction(time);
        return std::move(m_draft);
    }

private:
    template <typename T>
    T oneOf(std::initializer_list<T> choices)
    {
        return std::data(choices)[m_random.integer(0, std::ssize(choices) - 1)];
    }
    template <typename List>
    const typename List::value_type& oneOf(const List& choices)
    {
        return choices[m_random.integer(0, std::ssize(choices) - 1)];
    }
    bool goesWrong() { return m_random.chance(oddsOfABadArgument); }
    double whole(double low, double high) { return rounded(m_random.between(low, high), 0); }

    Vec3 point(double reach, double height)
    {
        const auto x = static_cast<float>(whole(-reach, reach));
        return {x, static_cast<float>(height), static_cast<float>(whole(-reach, reach))};
    }
    static toml::array written(Vec3 vector)
    {
        return toml::array{rounded(vector.x, 4), rounded(vector.y, 4), rounded(vector.z, 4)};
    }
    toml::array spot(double reach, double height) { return written(point(reach, height)); }
    /// Returns a position near the walkers, or about as far away as entities stream and explosions show.
    toml::array playerSpot() { return spot(oneOf({60, 60, 2500}), 0); }

    void append(const char* list, toml::table entry)
    {
        m_draft.emplace<toml::array>(list).first->second.as_array()->push_back(std::move(entry));
    }

    const std::string& newClient() { return m_clients.emplace_back(fmt::format("c{}", m_clients.size() + 1)); }

    void addClient()
    {
        toml::table client{{"name", newClient()}};
        if (m_random.chance(m_clients.size() == 1 ? 0.15 : 0.6))
            client.insert("join", rounded(m_random.between(0, m_duration - 0.5), 2));
        if (m_random.chance(0.3))
            client.insert("position", playerSpot());
        if (m_random.chance(0.15))
            client.insert("game_master", true);
        append("client", std::move(client));
    }

    const Module& moduleFor(int hardpoint)
    {
        for (;;) {
            const Module& module = oneOf(sim::builtInCatalogue().modules);
            if (module.moduleClass == hardpoints[hardpoint].moduleClass)
                return module;
        }
    }

    void addWalker()
    {
        m_walkers.push_back(fmt::format("w{}", m_walkers.size() + 1));
        m_positions.push_back(m_walkers.size() == 1 ? Vec3{} : point(35, 0));
        toml::array loadout;
        for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint)
            loadout.push_back(m_random.chance(0.8) ? moduleFor(hardpoint).index : 0);
        toml::table walker{{"name", m_walkers.back()}, {"position", written(m_positions.back())},
                           {"yaw", whole(-180, 180)},  {"parked", m_random.chance(0.35)},
                           {"loadout", loadout},       {"team", oneOf({"red", "blue", "green"})}};
        for (const char* seat : seatNames) {
            if (m_random.chance(0.65))
                walker.insert(seat, m_random.chance(0.6) ? m_players.front() : oneOf(m_players));
        }
        append("walker", std::move(walker));
    }

    /// Picks a random verb. The actions that players use most are picked most often.
    const sim::VerbInfo& drawVerb()
    {
        for (;;) {
            const std::string name =
                m_random.chance(0.3) ? oneOf({"jump", "jump", "swap", "swap", "drive"}) : oneOf(sim::verbs()).name;
            if (name != "fire" || m_walkers.size() > 1)
                return *std::ranges::find(sim::verbs(), name, &sim::VerbInfo::name);
        }
    }

    void addAction(double time)
    {
        const sim::VerbInfo& verb = drawVerb();
        m_walker = m_random.integer(0, std::ssize(m_walkers) - 1);
        toml::table action{{"at", time}, {"do", verb.name}};
        for (const std::string& key : verb.required)
            addKey(action, verb.name, key);
        for (const std::string& key : verb.optional) {
            // An action that names a client may come from a seat that the client does not hold.
            if (key == "client" ? goesWrong() : m_random.chance(0.7))
                addKey(action, verb.name, key);
        }
        if (verb.name == "link" || verb.name == "join")
            drawLink(action, m_random, m_overrides);
        append("action", action);
        // Keys get pressed twice, and more.
        while (verb.name != "join" && m_random.chance(verb.name == "jump" ? 0.55 : 0.1)) {
            time = rounded(time + m_random.between(0.02, 0.5), 2);
            action.insert_or_assign("at", std::min<double>(time, m_duration));
            append("action", action);
        }
    }

    void addKey(toml::table& action, const std::string& verb, const std::string& key)
    {
        const auto set = [&](auto value) { action.insert(key, std::move(value)); };
        if (key == "walker")
            set(m_walkers[m_walker]);
        else if (key == "target")
            set(m_walkers[(m_walker + m_random.integer(1, std::ssize(m_walkers) - 1)) % m_walkers.size()]);
        else if (key == "client")
            set(verb == "join" ? newClient() : oneOf(action.contains("walker") ? m_players : m_clients));
        else if (key == "seat")
            set(oneOf(seatNames));
        else if (key == "zone")
            set(oneOf(sim::zoneNames));
        else if (key == "kind")
            set(oneOf(sim::damageKindNames));
        else if (key == "attacker")
            set(oneOf(m_walkers));
        else if (key == "game_master")
            set(m_random.chance(0.2));
        else if (key == "throttle" || key == "steer")
            set(rounded(m_random.between(-1, 1), 1));
        else if (key == "amount")
            set(goesWrong() ? oneOf({-500.0, 0.0, 1e9}) : oneOf({100.0, 1300.0, 9000.0, 20'000.0, 50'000.0}));
        else if (key == "range")
            set(goesWrong() ? whole(0, 60) : 800);
        else if (key == "hardpoint")
            set(m_random.integer(0, hardpointCount - 1));
        else if (key == "module")
            set(goesWrong() ? oneOf(sim::builtInCatalogue().modules).id
                            : moduleFor(action["hardpoint"].value_or(0)).id);
        else if (key == "index")
            set(goesWrong() ? anyInteger() : moduleFor(action["hardpoint"].value_or(0)).index);
        else if (key == "from" || key == "direction" || key == "velocity" || key == "position")
            set(vectorFor(verb, key));
    }

    std::int64_t anyInteger()
    {
        return m_random.chance(0.8) ? m_random.integer(-16, 80) : static_cast<std::int64_t>(m_random.next());
    }

    toml::array vectorFor(const std::string& verb, const std::string& key)
    {
        const Vec3 body = m_positions[m_walker];
        if (key == "from")
            return written(m_source = body + point(oneOf({5, 120, 120}), whole(1, 15)));
        if (key == "direction") {
            const Vec3 aim = (body + point(6, whole(1, 10)) - m_source).normalised();
            return written(goesWrong() ? aim * oneOf({0.0F, 0.01F, 0.5F, 2.0F, 100.0F}) : aim);
        }
        if (key == "velocity") {
            const double strength = goesWrong() ? 500 : 25;
            return spot(strength, whole(-strength, strength));
        }
        if (verb == "charge")
            return written(body + point(8, whole(0, 10)));
        if (verb == "teleport") {
            const double height = goesWrong() ? whole(-10, -1) : whole(0, 30);
            return spot(oneOf({40, 40, 2500}), height);
        }
        return playerSpot();
    }

    sim::Random m_random;
    const std::vector<std::string>& m_overrides;
    std::int64_t m_duration;
    ScenarioToml m_draft;
    std::vector<std::string> m_clients;
    std::vector<std::string> m_players; ///< The machines that can take a seat.
    std::vector<std::string> m_walkers;
    std::vector<Vec3> m_positions;
    std::size_t m_walker = 0; ///< The index of the walker in the action that is being generated.
    Vec3 m_source;
};

} // namespace

ScenarioToml randomScenario(std::uint64_t seed, const std::vector<std::string>& overrides)
{
    return ScenarioGenerator(seed, overrides).generate();
}

} // namespace walkerscope::hunting
