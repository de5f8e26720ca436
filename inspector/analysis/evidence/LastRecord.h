#pragma once

#include "inspector/analysis/evidence/Evidence.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::analysis {

/// Returns the line of the machine's last record of the entity by that tick. None if a later one may have been lost, or
/// if the recording is not from logs.
inline std::optional<Value> lastRecordLine(const Evidence& evidence, MachineId machine, EntityId entity, Tick tick)
{
    const FieldInfo* line = evidence.recording().fields().find(logKeys::line, FieldType::Integer, FieldScope::Entity);
    const EntitySlice* slice = line ? evidence.sliceAt(machine, entity, tick) : nullptr;
    return slice ? slice->value(*line, slice->chunk().rowAt(tick)) : std::nullopt;
}

/// Whether the machine has a record of the entity after the first of the ticks, or may have lost one.
inline bool hasRecordIn(const Evidence& evidence, MachineId machine, EntityId entity, TickRange ticks)
{
    return lastRecordLine(evidence, machine, entity, ticks.first) !=
           lastRecordLine(evidence, machine, entity, ticks.last);
}

/// Whether the machine is known to have a record of the entity after the first of the ticks.
inline bool showsRecordIn(const Evidence& evidence, MachineId machine, EntityId entity, TickRange ticks)
{
    const auto before = lastRecordLine(evidence, machine, entity, ticks.first);
    const auto after = lastRecordLine(evidence, machine, entity, ticks.last);
    return before && after && before != after;
}

} // namespace walkerscope::analysis
