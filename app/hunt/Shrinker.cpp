#include "app/hunt/Shrinker.h"

#include "sim/engine/Time.h"
#include "sim/scenario/Simulations.h"

#include <algorithm>

namespace walkerscope::hunting {
namespace {

/// Returns a scenario's tables, in an order that no edit of a key changes: the top level, the network, the tuning and
/// the entries of some lists.
std::vector<toml::table*> tablesOf(ScenarioToml& draft)
{
    std::vector<toml::table*> tables{&draft, &networkOf(draft)};
    if (draft.contains("script"))
        tables.push_back(draft.emplace<toml::table>("engine").first->second.as_table());
    for (const char* list : {"client", "walker", "action"})
        std::ranges::copy(entriesOf(draft, list), std::back_inserter(tables));
    // A group of tuning keys is a table of its own.
    if (toml::table* tuning = draft["tuning"].as_table()) {
        tables.push_back(tuning);
        for (auto&& [name, group] : *tuning) {
            if (group.is_table())
                tables.push_back(group.as_table());
        }
    }
    return tables;
}

std::vector<std::string> plainKeysOf(const toml::table& table)
{
    std::vector<std::string> keys;
    for (const auto& [key, node] : table) {
        if (!node.is_table() && !node.is_array_of_tables())
            keys.emplace_back(key.str());
    }
    return keys;
}

/// Returns the table and key of each action's time and each client's join time.
std::vector<std::pair<toml::table*, const char*>> timesOf(ScenarioToml& draft)
{
    std::vector<std::pair<toml::table*, const char*>> times;
    for (toml::table* action : entriesOf(draft, "action"))
        times.emplace_back(action, "at");
    for (toml::table* client : entriesOf(draft, "client")) {
        if (client->contains("join"))
            times.emplace_back(client, "join");
    }
    return times;
}

void eraseActions(ScenarioToml& draft, const std::function<bool(const toml::table&)>& shouldErase)
{
    toml::array* actions = draft["action"].as_array();
    for (std::size_t index = actions ? actions->size() : 0; index-- > 0;) {
        if (shouldErase(*(*actions)[index].as_table()))
            actions->erase(actions->begin() + index);
    }
}

/// Removes the actions and keys that name a client or entity.
void eraseReferences(ScenarioToml& draft, std::string_view list, const std::string& name)
{
    eraseActions(draft, [&](const toml::table& action) {
        return list == "client" ? action["client"] == name || action["on"] == name || action["to"] == name
                                : action["walker"] == name || action["entity"] == name || action["target"] == name;
    });
    for (toml::table* entity : entriesOf(draft, "walker")) {
        for (const char* key : sim::playerKeys()) {
            if (list == "client" && (*entity)[key] == name)
                entity->erase(key);
        }
    }
}

void eraseEmptyParts(toml::table& table)
{
    for (auto part = table.begin(); part != table.end();) {
        toml::table* inner = part->second.as_table();
        const toml::array* list = part->second.as_array();
        const bool isValue = part->first == "set" || part->first == "returns";
        if (inner && !isValue)
            eraseEmptyParts(*inner);
        part = !isValue && ((inner && inner->empty()) || (list && list->empty())) ? table.erase(part) : std::next(part);
    }
}

} // namespace

Shrinker::Shrinker(ScenarioToml draft, Tick findingTick, Trial trial)
    : m_best(std::move(draft)), m_findingTick(findingTick), m_trial(std::move(trial))
{
    eraseEmptyParts(m_best);
    m_tried.insert(sim::writeScenario(m_best));
}

bool Shrinker::attempt(const Edit& edit)
{
    ScenarioToml candidate = m_best;
    edit(candidate);
    eraseEmptyParts(candidate);
    const auto [text, isNew] = m_tried.insert(sim::writeScenario(candidate));
    const std::optional<Tick> tick = isNew ? m_trial(*text) : std::nullopt;
    if (!tick)
        return false;
    m_best = std::move(candidate);
    m_findingTick = *tick;
    ++m_steps;
    return true;
}

void Shrinker::minimise()
{
    for (int before = -1; std::exchange(before, m_steps) != m_steps;) {
        endSooner();
        for (const char* list : {"expect", "action", "walker", "client", "depot", "module", "pitfalls"})
            dropEntries(list);
        dropKeys();
        closeGaps();
        roundTimes();
    }
}

/// Shortens the run. One to two seconds remain after the finding, to show its consequences.
void Shrinker::endSooner()
{
    const Tick end = m_findingTick / sim::tickRate + 2;
    if (end >= m_best["duration"].value_or(0.0))
        return;
    attempt([end](ScenarioToml& draft) {
        draft.insert_or_assign("duration", end);
        eraseActions(draft, [end](const toml::table& action) { return action["at"].value_or(0.0) > end; });
    });
}

/// Tries to remove a list's entries: first all at once, then by halves, down to one at a time.
void Shrinker::dropEntries(const char* list)
{
    const auto size = [&] { return m_best[list].is_array() ? std::ssize(*m_best[list].as_array()) : 0; };
    for (std::ptrdiff_t count = size(); count > 0; count /= 2) {
        for (std::ptrdiff_t end = size(); end > 0; end -= count) {
            attempt([&](ScenarioToml& draft) {
                toml::array& entries = *draft[list].as_array();
                const std::ptrdiff_t first = std::max<std::ptrdiff_t>(0, end - count);
                const bool named = list == std::string_view("client") || list == std::string_view("walker");
                for (std::ptrdiff_t index = first; named && index < end; ++index)
                    eraseReferences(draft, list, entries[index].at_path("name").value_or(std::string()));
                entries.erase(entries.begin() + first, entries.begin() + end);
            });
        }
    }
}

/// Tries to remove each key, which then has its default. Starts at the last table, since an emptied table is removed.
void Shrinker::dropKeys()
{
    ScenarioToml before = m_best;
    const std::vector<toml::table*> tables = tablesOf(before);
    for (std::size_t index = tables.size(); index-- > 0;) {
        for (const std::string& key : plainKeysOf(*tables[index])) {
            if (key != "rules" && key != "name")
                attempt([&](ScenarioToml& draft) { tablesOf(draft)[index]->erase(key); });
        }
    }
}

/// Tries to cut whole seconds out of the waits between actions.
void Shrinker::closeGaps()
{
    std::set<double> moments{0};
    for (const auto& [table, key] : timesOf(m_best))
        moments.insert((*table)[key].value_or(0.0));
    // Starts at the last wait, so that the earlier moments stay where they are.
    for (auto moment = moments.rbegin(); std::next(moment) != moments.rend(); ++moment) {
        const auto cut = [from = *moment](ScenarioToml& draft, double seconds) {
            auto times = timesOf(draft);
            times.emplace_back(&draft, "duration");
            for (const auto& [table, key] : times) {
                if (const double time = (*table)[key].value_or(0.0); time >= from)
                    table->insert_or_assign(key, rounded(time - seconds, 3));
            }
        };
        auto seconds = static_cast<std::int64_t>(*moment - *std::next(moment) - 0.5);
        while (seconds > 0 && !attempt([&](ScenarioToml& draft) { cut(draft, seconds); }))
            seconds /= 2;
    }
}

void Shrinker::roundTimes()
{
    for (std::size_t index = 0; index < timesOf(m_best).size(); ++index) {
        for (const int decimals : {0, 1}) {
            attempt([&](ScenarioToml& draft) {
                const auto [table, key] = timesOf(draft)[index];
                table->insert_or_assign(key, rounded((*table)[key].value_or(0.0), decimals));
            });
        }
    }
}

void Shrinker::revertTo(ScenarioToml original)
{
    const std::vector<toml::table*> tables = tablesOf(original);
    for (int before = -1; std::exchange(before, m_steps) != m_steps;) {
        ScenarioToml present = m_best;
        const std::vector<toml::table*> presentTables = tablesOf(present);
        for (std::size_t index = 0; index < std::min(tables.size(), presentTables.size()); ++index) {
            for (const std::string& key : plainKeysOf(*presentTables[index])) {
                attempt([&](ScenarioToml& draft) {
                    toml::table& table = *tablesOf(draft)[index];
                    if (const toml::node* written = tables[index]->get(key))
                        table.insert_or_assign(key, *written);
                    else
                        table.erase(key);
                });
            }
        }
    }
}

} // namespace walkerscope::hunting
