#include "recordings/capture/EntityIds.h"

#include "protocol/model/CommonEvents.h"

#include <ranges>
#include <set>

namespace walkerscope::capturing {

const EntityIds::Life* EntityIds::lifeNamed(const Entity& entity) const
{
    const auto lives = m_lives.find(entity.id);
    if (lives == m_lives.end())
        return nullptr;
    for (const Life& life : std::views::reverse(lives->second)) {
        if (life.kind == entity.kind && (life.name == entity.name || life.name.empty() || entity.name.empty()))
            return &life;
    }
    return nullptr;
}

const EntityIds::Life* EntityIds::lifeMeantBy(const Entity& entity, Tick tick) const
{
    const auto lives = m_lives.find(entity.id);
    if (const Life* named = lifeNamed(entity); named || lives == m_lives.end())
        return named;
    // Machines may call one entity by different names. Use the entity that another machine has under this id now.
    for (const auto& [name, machine] : m_machines) {
        const auto copy = machine.copies.find(entity.id);
        if (copy == machine.copies.end() || copy->second.kind != entity.kind || copy->second.goneAt < tick)
            continue;
        const Life& life = *std::ranges::find(lives->second, copy->second.id, &Life::id);
        if (life.first <= tick + m_lag)
            return &life;
    }
    return nullptr;
}

bool EntityIds::canResolve(const Frame& frame) const
{
    const auto own = m_machines.find(frame.machine);
    const auto isBehind = [&](const auto& entry) {
        return entry.first != frame.machine && entry.second.lastTick < frame.tick;
    };
    if (frame.role == Role::Server || std::ranges::none_of(m_machines, isBehind))
        return true;
    return std::ranges::none_of(frame.entities, [&](const Entity& entity) {
        if ((own != m_machines.end() && own->second.copies.contains(entity.id)) || lifeNamed(entity))
            return false;
        return std::ranges::any_of(
            m_machines, [&](const auto& entry) { return isBehind(entry) && entry.second.copies.contains(entity.id); });
    });
}

EntityId EntityIds::beginLife(const Entity& entity, Tick tick)
{
    std::vector<Life>& lives = m_lives[entity.id];
    EntityId id = entity.id;
    if (!lives.empty() || (id >= firstSpareId && id <= m_lastSpareId)) {
        do
            id = ++m_lastSpareId;
        while (m_lives.contains(id));
    }
    return lives.emplace_back(Life{id, entity.name, entity.kind, tick}).id;
}

EntityId EntityIds::idOn(const Machine& machine, EntityId gameId) const
{
    if (const auto copy = machine.copies.find(gameId); copy != machine.copies.end())
        return copy->second.id;
    const auto lives = m_lives.find(gameId);
    return lives == m_lives.end() ? gameId : lives->second.back().id;
}

void EntityIds::resolve(Frame& frame)
{
    Machine& machine = m_machines[frame.machine];
    machine.lastTick = frame.tick;
    // Removed entities use the ids from before this frame, and so do their events up to the removal.
    std::set<EntityId> left(frame.gone.begin(), frame.gone.end());
    for (const Event& event : frame.events) {
        if (event.kind == commonEvents.streamOut)
            left.insert(event.entity);
    }
    std::map<EntityId, EntityId> replaced;
    for (EntityId& id : frame.gone) {
        if (const auto copy = machine.copies.find(id); copy != machine.copies.end()) {
            copy->second.goneAt = frame.tick;
            id = copy->second.id;
        }
    }

    for (Entity& entity : frame.entities) {
        const auto [entry, isFirst] = machine.copies.try_emplace(entity.id);
        Copy& copy = entry->second;
        if (isFirst || copy.goneAt != maxTick)
            machine.present.push_back(entity.id);
        const auto isBackAsAnother = [&] {
            return copy.name != entity.name && (copy.goneAt != maxTick || left.contains(entity.id));
        };
        if (isFirst || copy.kind != entity.kind || isBackAsAnother()) {
            const Life* life = isFirst ? lifeMeantBy(entity, frame.tick) : lifeNamed(entity);
            if (!isFirst)
                replaced[entity.id] = copy.id;
            if (!isFirst && frame.since && std::ranges::count(frame.gone, copy.id) == 0)
                frame.gone.push_back(copy.id);
            copy = {life ? life->id : beginLife(entity, frame.tick), entity.name, entity.kind};
        }
        copy.goneAt = maxTick;
        copy.listedAt = frame.tick;
        entity.id = copy.id;
    }
    if (!frame.since) {
        std::erase_if(machine.present, [&](EntityId id) {
            Copy& copy = machine.copies.at(id);
            copy.goneAt = copy.listedAt == frame.tick ? maxTick : std::min(copy.goneAt, frame.tick);
            return copy.goneAt != maxTick;
        });
    }
    if (m_lastSpareId < firstSpareId)
        return;

    for (Entity& entity : frame.entities)
        entity.parent = idOn(machine, entity.parent);
    for (DebugShape& shape : frame.shapes)
        shape.entity = idOn(machine, shape.entity);
    for (Projectile& projectile : frame.projectiles)
        projectile.shooter = idOn(machine, projectile.shooter);
    for (Beam& beam : frame.beams) {
        beam.shooter = idOn(machine, beam.shooter);
        beam.target = idOn(machine, beam.target);
    }
    for (Event& event : frame.events) {
        const auto old = replaced.find(event.entity);
        const bool isOfOld = old != replaced.end() && left.contains(event.entity);
        if (event.kind == commonEvents.streamOut)
            left.erase(event.entity);
        event.entity = isOfOld ? old->second : idOn(machine, event.entity);
    }
}

} // namespace walkerscope::capturing
