#include "recordings/import/merge/LoggedCopies.h"

#include "protocol/base/ShortText.h"
#include "protocol/model/Limits.h"

#include <fmt/format.h>

namespace walkerscope::logs {

LoggedCopies::Copy& LoggedCopies::change(EntityId id, const std::string& name, const std::string& kind)
{
    auto copy = m_copies.find(id);
    if (copy == m_copies.end()) {
        const std::size_t limit = kind.empty() ? limits::walkersInFrame : limits::othersInFrame;
        if ((kind.empty() ? m_walkerCount : m_copies.size() - m_walkerCount) >= limit)
            throw Error(fmt::format("a machine is limited to {} {} at a time; log ev=stream.out when one is removed",
                                    limit, kind.empty() ? "walkers" : "entities other than walkers"));
        m_walkerCount += kind.empty() ? 1 : 0;
        m_gone.erase(id);
        copy = m_copies.emplace(id, Copy{name, kind}).first;
    }
    if (m_lastTick && !std::exchange(copy->second.hasChanged, true))
        m_changed.push_back(id);
    return copy->second;
}

std::optional<LoggedCopies::Copy> LoggedCopies::remove(EntityId id)
{
    m_gone.insert(id);
    auto removed = m_copies.extract(id);
    if (!removed)
        return std::nullopt;
    m_walkerCount -= removed.mapped().kind.empty() ? 1 : 0;
    m_removed.push_back(id);
    return std::move(removed.mapped());
}

void LoggedCopies::forgetValues()
{
    for (auto& [id, copy] : m_copies)
        copy.values.forget();
    skipFrame();
}

void LoggedCopies::list(EntityId id, Copy& copy, Frame& frame, std::size_t index, bool backed)
{

    Entity& entity = index < frame.entities.size() ? frame.entities[index] : frame.entities.emplace_back();
    entity.id = id;
    overwrite(entity.name, copy.name);
    overwrite(entity.team, copy.values.team());
    overwrite(entity.kind, copy.kind);
    entity.parent = copy.parent;
    copy.values.fill(entity.state, frame.tick, backed);
    copy.hasChanged = false;
    copy.changesAt = m_lastTick ? copy.values.nextChangeAfter(frame.tick) : maxTick;
    if (copy.changesAt != maxTick)
        m_due.emplace(copy.changesAt, id);
}

std::size_t LoggedCopies::listChanges(Frame& frame)
{
    std::size_t count = 0;
    std::ranges::sort(m_changed);
    for (const EntityId id : m_changed) {
        if (const auto copy = m_copies.find(id); copy != m_copies.end() && copy->second.hasChanged)
            list(id, copy->second, frame, count++, true);
    }
    while (!m_due.empty() && m_due.top().first <= frame.tick) {
        const auto [tick, id] = m_due.top();
        m_due.pop();
        if (const auto copy = m_copies.find(id); copy != m_copies.end() && copy->second.changesAt == tick)
            list(id, copy->second, frame, count++, true);
    }
    return count;
}

void LoggedCopies::fill(Frame& frame, bool backed)
{
    // Send a full frame regularly: a frame may be rejected, and a growing log's sampling is still being learnt.
    constexpr int wholeEvery = 256;
    const bool savesMuch = backed && m_copies.size() > m_fewCopies;
    const std::optional<Tick> since = std::exchange(m_lastTick, savesMuch ? std::optional(frame.tick) : std::nullopt);
    std::vector<EntityId> removed = std::exchange(m_removed, {});
    std::size_t count = 0;
    if (!since || !savesMuch || ++m_sinceWhole >= wholeEvery || removed.size() > limits::listLength) {
        m_sinceWhole = 0;
        m_due = {};
        frame.entities.reserve(m_copies.size());
        for (auto& [id, copy] : m_copies)
            list(id, copy, frame, count++, backed);
    } else {
        frame.since = since;
        frame.gone = std::move(removed);
        count = listChanges(frame);
    }
    m_changed.clear();
    frame.entities.resize(count);
}

} // namespace walkerscope::logs
