#include "sim/loadout/Mounts.h"

#include "sim/loadout/LoadoutRules.h"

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
        m_slots[hardpoint].module = context.catalogue().find(hardpoint, slotOf(word, hardpoint));
        scan(hardpoint, context.now());
    }
}

void Mounts::rebuild(std::int32_t word, const EventId& cause, const Context& context)
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        Slot& slot = m_slots[hardpoint];
        const ModuleDefinition* wanted = context.catalogue().find(hardpoint, slotOf(word, hardpoint));
        if (wanted == slot.module)
            continue;
        if (slot.module)
            context.note("module.removed", cause, describe(hardpoint, *slot.module));
        slot = {};
        if (!wanted)
            continue;
        const Tick delay = context.has(Flaw::ImmediateRescan) ? 0 : ticksOf(context.tuning().loadout.rescanDelay);
        slot = {wanted, context.now(), context.now() + delay,
                context.note("module.spawned", cause, describe(hardpoint, *wanted))};
    }
}

void Mounts::runTimers(const Context& context)
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        Slot& slot = m_slots[hardpoint];
        if (!slot.rescanAt || context.now() < *slot.rescanAt)
            continue;
        slot.rescanAt.reset();
        scan(hardpoint, context.now());
        Values values = Values().add("hardpoint", hardpoint).add("weapon", slot.weapon.has_value());
        if (slot.weapon)
            values.add("muzzle", slot.weapon->muzzle);
        context.note("weapons.rescanned", slot.spawn, std::move(values));
    }
}

void Mounts::scan(int hardpoint, Tick now)
{
    Slot& slot = m_slots[hardpoint];
    if (!slot.module || slot.module->kind == ModuleKind::Passive)
        return;
    // In its first tick a module has not been placed yet: it still lies at the root.
    const Vec3 place = now == slot.spawnedAt ? Vec3{} : hardpoints[hardpoint].position;
    slot.weapon = {slot.module, place + muzzleOffset};
}

float Mounts::payload() const
{
    float sum = 0;
    for (const Slot& slot : m_slots)
        sum += slot.module ? slot.module->weight : 0;
    return sum;
}

void Mounts::record(State& state, const Tuning& tuning) const
{
    int weapons = 0;
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const Slot& slot = m_slots[hardpoint];
        state.set(fields::loadout::mounted[hardpoint], slot.module ? slot.module->index : 0);
        weapons |= (slot.weapon ? 1 : 0) << hardpoint;
    }
    state.set(fields::loadout::weapons, weapons);
    state.set(fields::loadout::payload, payload());
    state.set(fields::loadout::topSpeed, topSpeed(payload(), tuning));
}

} // namespace walkerscope::sim
