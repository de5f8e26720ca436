#include "recordings/import/merge/LoggedCopies.h"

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
    if (const Tick due = std::exchange(copy->second.changesAt, 0); due != 0 && m_lastTick) {
        m_due.erase({due, id});
        m_due.emplace(0, id);
    }
    return copy->second;
}

std::optional<LoggedCopies::Copy> LoggedCopies::remove(EntityId id)
{
    m_gone.insert(id);
    auto removed = m_copies.extract(id);
    if (!removed)
        return std::nullopt;
    m_walkerCount -= removed.mapped().kind.empty() ? 1 : 0;
    m_due.erase({removed.mapped().changesAt, id});
    m_removed.push_back(id);
    return std::move(removed.mapped());
}

void LoggedCopies::forgetValues()
{
    for (auto& [id, copy] : m_copies)
        copy.values.forget();
    skipFrame();
}

void LoggedCopies::list(EntityId id, Copy& copy, Frame& frame, bool backed)
{
    Entity& entity = frame.entities.emplace_back();
    entity.id = id;
    entity.name = copy.name;
    entity.team = copy.values.team();
    entity.kind = copy.kind;
    entity.parent = copy.parent;
    copy.values.fill(entity.state, frame.tick, backed);
    copy.changesAt = m_lastTick ? copy.values.nextChangeAfter(frame.tick) : maxTick;
    if (copy.changesAt != maxTick)
        m_due.emplace(copy.changesAt, id);
}

void LoggedCopies::fill(Frame& frame, bool backed)
{
    // Send a full frame regularly: a frame may be rejected, and a growing log's sampling is still being learnt.
    constexpr int wholeEvery = 256;
    const bool savesMuch = backed && m_copies.size() > m_fewCopies;
    const std::optional<Tick> since = std::exchange(m_lastTick, savesMuch ? std::optional(frame.tick) : std::nullopt);
    std::vector<EntityId> removed = std::exchange(m_removed, {});
    if (!since || !savesMuch || ++m_sinceWhole >= wholeEvery || removed.size() > limits::listLength) {
        m_sinceWhole = 0;
        m_due.clear();
        frame.entities.reserve(m_copies.size());
        for (auto& [id, copy] : m_copies)
            list(id, copy, frame, backed);
        return;
    }
    frame.since = since;
    frame.gone = std::move(removed);
    frame.entities.reserve(std::distance(m_due.begin(), m_due.lower_bound({frame.tick + 1, noEntity})));
    while (!m_due.empty() && m_due.begin()->first <= frame.tick) {
        const EntityId id = m_due.extract(m_due.begin()).value().second;
        list(id, m_copies.at(id), frame, backed);
    }
}

} // namespace walkerscope::logs
