#include "sim/walker/loadout/Mounts.h"

#include "sim/walker/loadout/LoadoutRules.h"

#include <utility>

namespace walkerscope::sim {
namespace {

constexpr Vec3 muzzleOffset{0, 0, 3};

Values describe(int hardpoint, const Module& module)
{
    return Values().add("hardpoint", hardpoint).add("index", module.index).add("module", module.id);
}

} // namespace

void Mounts::startWith(std::int32_t word, const Context& context)
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        m_modules[hardpoint] = context.catalogue().find(hardpoint, slotOf(word, hardpoint));
        scan(hardpoint, true);
    }
}

void Mounts::rebuild(std::int32_t word, const EventId& cause, const Context& context)
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const ModuleDefinition* wanted = context.catalogue().find(hardpoint, slotOf(word, hardpoint));
        const ModuleDefinition* before = std::exchange(m_modules[hardpoint], wanted);
        if (wanted == before)
            continue;
        if (before)
            context.note(walkerEvents.moduleRemoved, cause, describe(hardpoint, *before));
        m_weapons[hardpoint].reset();
        if (context.hardened())
            m_rescans.erase(hardpoint);
        if (!wanted)
            continue;
        const Tick delay = context.has(Flaw::ImmediateRescan) ? 0 : ticksOf(context.tuning().loadout.rescanDelay);
        const EventId spawned = context.note(walkerEvents.moduleSpawned, cause, describe(hardpoint, *wanted));
        m_spawnedAt[hardpoint] = context.now();
        m_rescans.emplace(hardpoint, Rescan{context.now() + delay, spawned});
    }
}

void Mounts::runTimers(const Context& context)
{
    std::erase_if(m_rescans, [&](const auto& entry) {
        const auto& [hardpoint, rescan] = entry;
        if (context.now() < rescan.due)
            return false;
        scan(hardpoint, context.now() > m_spawnedAt[hardpoint]);
        const std::optional<ScannedWeapon>& found = m_weapons[hardpoint];
        Values values = Values().add("hardpoint", hardpoint).add("weapon", found.has_value());
        if (found)
            values.add("muzzle", found->muzzle);
        context.note(walkerEvents.weaponsRescanned, rescan.spawn, std::move(values));
        return true;
    });
}

void Mounts::scan(int hardpoint, bool placed)
{
    const ModuleDefinition* module = m_modules[hardpoint];
    if (!module || module->kind == ModuleKind::Passive)
        return;
    // In its first tick a module has not been placed yet: it still lies at the root.
    const Vec3 position = placed ? hardpoints[hardpoint].position : Vec3{};
    m_weapons[hardpoint] = {module, position + muzzleOffset};
}

float Mounts::payload() const
{
    float sum = 0;
    for (const ModuleDefinition* module : m_modules)
        sum += module ? module->weight : 0;
    return sum;
}

void Mounts::record(State& state, const Tuning& tuning) const
{
    int weapons = 0;
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const ModuleDefinition* module = m_modules[hardpoint];
        state.set(fields::loadout::mounted[hardpoint], module ? module->index : 0);
        weapons |= (m_weapons[hardpoint] ? 1 : 0) << hardpoint;
    }
    state.set(fields::loadout::weapons, weapons);
    state.set(fields::loadout::payload, payload());
    state.set(fields::loadout::topSpeed, topSpeed(payload(), tuning));
}

} // namespace walkerscope::sim
