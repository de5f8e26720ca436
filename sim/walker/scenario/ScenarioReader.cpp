#include "protocol/base/Text.h"
#include "protocol/codec/toml/ExpectationReader.h"
#include "sim/walker/loadout/LoadoutRules.h"
#include "sim/walker/scenario/Readers.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::sim {
namespace {

constexpr float defaultSpacing = 30; ///< Metres between walkers that are given no position.
constexpr int walkersPerRow = 16;    ///< Width of the grid for walkers that are given no position.

void readTuningKey(const TomlValue& item, Tuning& tuning)
{
    const Names valid = namesOf(tuningKeys(), &TuningKey::key);
    const auto found = std::ranges::find(valid, item.key());
    if (found == valid.end())
        item.fail(unknownName("tuning key", item.key(), valid));
    const TuningKey& key = tuningKeys()[found - valid.begin()];
    const auto numbers = key.numbers(tuning);
    if (numbers.size() == 1) {
        *numbers[0] = item.single(key.least, key.most);
        return;
    }
    const Vec3 vector = item.vector(key.least, key.most);
    *numbers[0] = vector.x;
    *numbers[1] = vector.y;
    *numbers[2] = vector.z;
}

void readTuning(const TomlTable& table, Tuning& tuning)
{
    for (const auto& [group, node] : table.toml()) {
        const std::string name(group.str());
        if (!node.is_table()) {
            readTuningKey({node, name}, tuning);
            continue;
        }
        for (const auto& [key, value] : *node.as_table())
            readTuningKey({value, name + "." + std::string(key.str())}, tuning);
    }
}

void readRules(const TomlTable& root, Rules& rules)
{
    if (const auto item = root.find("rules"); item && item->choice({"published", "hardened"}) == 1) {
        rules.flaws = {};
        rules.hardened = true;
    }
    if (const auto item = root.find("pitfalls")) {
        // A single name may be written without brackets.
        for (const TomlValue& name : item->node().is_string() ? std::vector{*item} : item->list(100))
            rules.flaws.add(static_cast<Flaw>(TomlValue(name.node(), "pitfall").choice(namesOf(flawNames))));
    }
    if (const auto item = root.find("tuning"))
        readTuning({*item, "[tuning]"}, rules.tuning);
    rules.catalogue = readCatalogue(root);
    if (rules.catalogue.modules.empty())
        rules.catalogue = builtInCatalogue();
}

/// Reads a loadout. An index with no module is an error, but only a warning with a scenario's own catalogue, which may
/// be incomplete on purpose.
std::int32_t readLoadout(const TomlValue& item, bool ownCatalogue, WalkerScenario& scenario)
{
    std::int32_t word = 0;
    int hardpoint = 0;
    for (const TomlValue& slot : item.list(hardpointCount)) {
        const auto index = static_cast<int>(slot.integer(0, slotMask));
        if (index != 0 && !scenario.rules.catalogue.find(hardpoint, index)) {
            const Hardpoint& mount = hardpoints[hardpoint];
            const std::string cause = fmt::format("there is no {} module with index {} for hardpoint {} ({})",
                                                  moduleClassNames[static_cast<std::size_t>(mount.moduleClass)], index,
                                                  hardpoint, mount.name);
            if (!ownCatalogue)
                slot.fail(cause);
            scenario.warnings.push_back(located(slot.node().source(), cause + "; it mounts nothing"));
        }
        word = withSlot(word, hardpoint++, index);
    }
    return word;
}

void readWalkers(const TomlTable& root, const Names& clients, WalkerScenario& scenario)
{
    const Names keys{"name", "team", "position", "yaw", "parked", "loadout", "driver", "commander", "gunner"};
    for (const TomlTable& table : root.tables("walker", keys, limits::walkers)) {
        const TomlValue name = table.require("name");
        if (std::ranges::count(scenario.walkers, name.name(), &WalkerSetup::name) > 0)
            name.fail(fmt::format("duplicate name: there is already a walker named {}", inQuotes(name.name())));
        const auto index = static_cast<int>(scenario.walkers.size());
        const std::div_t cell = std::div(index, walkersPerRow);
        WalkerSetup walker{.name = name.name(),
                           .team = "team of " + name.name(),
                           .position =
                               Vec3{static_cast<float>(cell.rem), 0, static_cast<float>(cell.quot)} * defaultSpacing};
        if (const auto item = table.find("team"))
            walker.team = item->name();
        if (const auto item = table.find("position"))
            walker.position = readPosition(*item);
        walker.yaw = table.singleOr("yaw", walker.yaw, -3600, 3600);
        if (const auto item = table.find("parked"))
            walker.parked = item->flag();
        if (const auto item = table.find("loadout"))
            walker.word = readLoadout(*item, root.find("module").has_value(), scenario);
        for (int seat = 0; seat < seatCount; ++seat) {
            if (const auto item = table.find(seatNames[seat]); item && !item->text().empty())
                walker.seats[seat] = readPlayer(*item, clients, scenario.listenServer);
        }
        scenario.walkers.push_back(std::move(walker));
    }
}

void readActions(const TomlTable& root, WalkerScenario& scenario)
{
    const auto tables = root.tables("action", {});
    ActionReader reader(scenario);
    for (const TomlTable& table : tables)
        reader.declareJoiner(table);
    bool warned = false;
    for (const TomlTable& table : tables) {
        const Action& action = scenario.actions.emplace_back(reader.read(table));
        if (action.tick > scenario.lastTick && !std::exchange(warned, true))
            scenario.warnings.push_back(located(table.toml().source(), "this action comes after the end of the run"));
    }
    std::ranges::stable_sort(scenario.actions, {}, &Action::tick);
}

/// Rejects unknown names in expectations. An expectation with a mistyped name would otherwise check nothing.
void checkNamesInExpectations(const TomlTable& root, const WalkerScenario& scenario)
{
    const ActionReader names(scenario);
    Names machines = names.clients();
    machines.push_back(serverName);
    for (const TomlTable& table : root.tables("expect", {}, scenario.expectations.size())) {
        if (const auto item = table.find("kind"))
            item->reference("kind", {std::string(defaultKind), rocketKind, shotKind});
        if (const auto item = table.findEntity(); item && !isShotName(item->text()))
            item->reference("walker", names.walkers());
        if (const auto item = table.find("machine"))
            item->reference("machine", machines);
    }
}

} // namespace

std::string readPlayer(const TomlValue& item, Names clients, bool listenServer)
{
    if (listenServer)
        clients.push_back(serverName);
    else if (item.text() == serverName)
        item.fail("a dedicated server has no player; set server = \"listen\", or name a client");
    return clients[item.reference("client", clients)];
}

WalkerScenario readScenario(const TomlTable& root)
{
    root.allowOnly({"name", "duration", "seed", "rules", "pitfalls", "terrain", "server", "network", "tuning", "client",
                    "walker", "depot", "module", "action", "expect"});
    WalkerScenario scenario;
    readCommonKeys(root, scenario, {"stream_range"});
    readRules(root, scenario.rules);
    if (const toml::node* range = root.toml().at_path("network.stream_range").node())
        readTuningKey({*range, "network.stream_range"}, scenario.rules.tuning);
    readWalkers(root, readClients(root, scenario), scenario);
    for (const TomlTable& depot : root.tables("depot", {"position"}, limits::depots))
        scenario.depots.push_back(readPosition(depot.require("position")));
    readActions(root, scenario);
    scenario.expectations = readExpectations(root, tickRate, Dialect::Scenario);
    checkNamesInExpectations(root, scenario);
    return scenario;
}

} // namespace walkerscope::sim
