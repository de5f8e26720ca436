#include "sim/scenario/CommonKeys.h"

#include "protocol/base/Text.h"
#include "protocol/model/ServerName.h"

#include <fmt/format.h>

namespace walkerscope::sim {
namespace {

constexpr Vec3 defaultPlayerPosition{0, 0, -30};

LinkQuality readLink(const TomlTable& table, LinkQuality usual)
{
    return {.latencyMs = table.singleOr("latency_ms", usual.latencyMs, 0, longestLatencyMs),
            .jitterMs = table.singleOr("jitter_ms", usual.jitterMs, 0, longestLatencyMs),
            .loss = table.singleOr("loss", usual.loss, 0, 1)};
}

Names joined(Names names, const Names& more)
{
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

} // namespace

void readCommonKeys(const TomlTable& root, Scenario& scenario, const Names& ownNetworkKeys)
{
    scenario.lastTick = ticksOf(root.require("duration").number(0, limits::seconds));
    if (const auto item = root.find("name"))
        scenario.name = item->name();
    if (const auto item = root.find("seed"))
        scenario.seed = item->integer(0, std::numeric_limits<std::int64_t>::max());
    if (const auto item = root.find("terrain"))
        scenario.hills = item->choice({"flat", "hills"}) == 1;
    if (const auto item = root.find("server"))
        scenario.listenServer = item->choice({"dedicated", "listen"}) == 1;
    if (!root.find("network"))
        return;
    const TomlTable network(root.require("network"), "[network]");
    network.allowOnly(joined({"latency_ms", "jitter_ms", "loss", "snapshot_hz", "callback_order"}, ownNetworkKeys));
    scenario.defaultLink = readLink(network, {});
    scenario.snapshotRate = network.singleOr("snapshot_hz", scenario.snapshotRate, 0.1F, tickRate);
    if (const auto item = network.find("callback_order"))
        scenario.callbackOrder = static_cast<CallbackOrder>(item->choice(namesOf(callbackOrderNames)));
}

Names readClients(const TomlTable& root, Scenario& scenario, const Names& ownKeys)
{
    Names names;
    const Names keys = joined({"name", "join", "position", "game_master", "latency_ms", "jitter_ms", "loss"}, ownKeys);
    for (const TomlTable& table : root.tables("client", keys, limits::clients)) {
        ClientSetup client{.name = readNewClientName(table.require("name"), names),
                           .position = defaultPlayerPosition,
                           .link = readLink(table, scenario.defaultLink)};
        if (const auto item = table.find("join"))
            client.join = ticksOf(item->number(0, limits::seconds));
        if (const auto item = table.find("position"))
            client.position = readPosition(*item);
        if (const auto item = table.find("game_master"))
            client.gameMaster = item->flag();
        names.push_back(client.name);
        scenario.clients.push_back(std::move(client));
    }
    return names;
}

std::string readNewClientName(const TomlValue& item, const Names& taken)
{
    std::string name = item.name();
    if (name == serverName)
        item.fail("a client cannot be named \"server\"; that is the server's name");
    if (std::ranges::count(taken, name) > 0)
        item.fail(fmt::format("duplicate name: there is already a client named {}", inQuotes(name)));
    if (taken.size() >= limits::clients)
        item.fail(fmt::format("cannot add the client {}: the limit is {} clients", inQuotes(name), limits::clients));
    return name;
}

Vec3 readPosition(const TomlValue& item)
{
    return item.vector(-limits::metres, limits::metres);
}

std::size_t readVerb(const TomlTable& action, std::span<const VerbInfo> verbs)
{
    if (!action.find("do")) {
        // Perhaps "do" itself is mistyped.
        Names anyKey{"at", "do", "live", "entity"};
        for (const VerbInfo& verb : verbs)
            anyKey = joined(joined(anyKey, verb.required), verb.optional);
        action.allowOnly(anyKey);
    }
    return action.require("do").choice(namesOf(verbs, &VerbInfo::name));
}

Tick readActionTick(const TomlTable& action, const VerbInfo& verb)
{
    Names keys = joined(joined({"at", "do", "live"}, verb.required), verb.optional);
    if (std::ranges::count(keys, "walker") + std::ranges::count(keys, "entity") > 0)
        keys.emplace_back(std::ranges::count(keys, "walker") > 0 ? "entity" : "walker");
    action.allowOnly(keys);
    const Tick tick = ticksOf(action.require("at").number(0, limits::seconds));
    if (tick < 1)
        action.require("at").fail("at must fall in tick 1 (0.017 s) or later; tick 0 is the starting state");
    return tick;
}

} // namespace walkerscope::sim
