#include "sim/walker/scenario/Readers.h"

namespace walkerscope::sim {
namespace {

using Verb = Action::Verb;

Verb readWalkerVerb(const TomlTable& table)
{
    return static_cast<Verb>(readVerb(table, walkerVerbs()));
}

/// Reads an enum value, and adds its canonical spelling to `keys`.
template <typename Enum, typename NameList>
Enum readChoice(const TomlValue& item, const NameList& names, const std::string& notedAs, Values& keys)
{
    const std::size_t index = item.choice(namesOf(names));
    keys.add(notedAs, names[index]);
    return static_cast<Enum>(index);
}

} // namespace

std::span<const VerbInfo> walkerVerbs()
{
    static const VerbInfo table[] = {
        {"drive", {"walker"}, {"throttle", "steer"}},
        {"jump", {"walker"}, {"client"}},
        {"park", {"walker"}, {"client"}},
        {"unpark", {"walker"}, {"client"}},
        {"swap", {"walker", "hardpoint", "module"}, {"client"}},
        {"fire", {"walker", "hardpoint", "target"}, {"zone", "client"}},
        {"board", {"walker", "client", "seat"}, {}},
        {"leave", {"walker", "client", "seat"}, {}},
        {"set_module", {"walker", "hardpoint", "index"}, {}},
        {"damage", {"walker", "amount", "kind"}, {"from", "attacker"}},
        {"charge", {"walker", "amount", "position"}, {"attacker"}},
        {"beam", {"from", "direction", "range", "amount"}, {"attacker"}},
        {"destroy", {"walker"}, {}},
        {"push", {"walker", "velocity"}, {}},
        {"teleport", {"walker", "position"}, {}},
        {"move", {"client", "position"}, {}},
        {"disconnect", {"client"}, {}},
        {"link", {}, {"client", "latency_ms", "jitter_ms", "loss"}},
        {"join", {"client"}, {"position", "game_master", "latency_ms", "jitter_ms", "loss"}},
    };
    return table;
}

ActionReader::ActionReader(const WalkerScenario& scenario)
    : m_scenario(scenario), m_walkers(namesOf(scenario.walkers, &WalkerSetup::name)),
      m_clients(namesOf(scenario.clients, &ClientSetup::name)),
      m_modules(namesOf(scenario.rules.catalogue.modules, &Module::id))
{
    for (const Action& action : scenario.actions) {
        if (action.verb == Verb::Join)
            m_clients.push_back(action.client);
    }
}

void ActionReader::declareJoiner(const TomlTable& action)
{
    if (const auto client = action.find("client"); client && readWalkerVerb(action) == Verb::Join)
        m_clients.push_back(readNewClientName(*client, m_clients));
}

Action ActionReader::read(const TomlTable& table) const
{
    Action action{.verb = readWalkerVerb(table)};
    const VerbInfo& verb = walkerVerbs()[static_cast<std::size_t>(action.verb)];
    action.tick = readActionTick(table, verb);
    action.keys.add("action", verb.name);
    for (const std::string& key : verb.required)
        readKey(key == "walker" && table.findEntity() ? TomlValue(table.findEntity()->node(), key) : table.require(key),
                action);
    for (const std::string& key : verb.optional) {
        if (const auto item = table.find(key))
            readKey(*item, action);
    }
    if (const auto item = table.find("live"); item)
        action.keys.add("live", item->integer(1, INT32_MAX));
    if (action.verb == Verb::Fire && action.target == action.walker)
        table.require("target").fail("a walker cannot fire at itself");
    return action;
}

void ActionReader::readKey(const TomlValue& item, Action& action) const
{
    const std::string& key = item.key();
    const auto noted = [&](auto value) {
        action.keys.add(key, value);
        return value;
    };
    if (key == "walker") {
        action.walker = static_cast<EntityId>(item.reference("walker", m_walkers) + 1);
    } else if (key == "target") {
        action.target = static_cast<EntityId>(item.reference("walker", m_walkers) + 1);
        noted(item.text());
    } else if (key == "client") {
        // A listen server's player can use a walker, but has no link to change or to leave.
        action.client = noted(action.walker != noEntity ? readPlayer(item, m_clients, m_scenario.listenServer)
                                                        : m_clients[item.reference("client", m_clients)]);
    } else if (key == "module") {
        action.module = item.reference("module", m_modules);
        noted(item.text());
    } else if (key == "throttle" || key == "steer") {
        (key == "throttle" ? action.throttle : action.steer) = noted(item.single(-1, 1));
    } else if (key == "hardpoint") {
        action.hardpoint = static_cast<int>(noted(item.integer(0, hardpointCount - 1)));
    } else if (key == "index") {
        action.index = noted(item.integer(INT64_MIN, INT64_MAX));
    } else if (key == "seat") {
        action.seat = readChoice<int>(item, seatNames, key, action.keys);
    } else if (key == "zone") {
        action.zone = readChoice<Zone>(item, zoneNames, key, action.keys);
    } else if (key == "kind") {
        action.kind = readChoice<DamageKind>(item, damageKindNames, "damageKind", action.keys);
    } else if (key == "amount") {
        action.amount = noted(item.single(-mostDamage, mostDamage));
    } else if (key == "attacker") {
        action.attacker = noted(item.name());
    } else if (key == "from") {
        action.from = noted(readPosition(item));
    } else if (key == "position" || key == "direction") {
        action.vector = noted(readPosition(item));
    } else if (key == "velocity") {
        action.vector = noted(item.vector(-1000, 1000));
    } else if (key == "range") {
        action.range = noted(item.single(0, limits::metres));
    } else if (key == "latency_ms" || key == "jitter_ms") {
        (key == "latency_ms" ? action.latencyMs : action.jitterMs) = noted(item.single(0, longestLatencyMs));
    } else if (key == "loss") {
        action.loss = noted(item.single(0, 1));
    } else if (key == "game_master") {
        action.gameMaster = noted(item.flag());
    }
}

} // namespace walkerscope::sim
