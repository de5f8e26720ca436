#pragma once

#include "protocol/codec/log/Redactor.h"
#include "sim/scripted/record/Coverage.h"
#include "sim/scripted/record/RanStatements.h"
#include "sim/scripted/world/ItemPlan.h"
#include "sim/scripted/world/UnderWay.h"

#include <unordered_set>

namespace walkerscope::sim::scripted {

class Machine;
class Network;

/// Is shown each statement before it runs.
using StatementWatcher = std::function<void(const Machine&)>;

/// What the machines of one run share. None of it is the game's state.
struct Run {
    explicit Run(ScriptedScenario played) : scenario(std::move(played)) {}

    const Scripts& scripts() const { return *scenario.scripts; }
    const ItemPlan& planOf(EntityId entity, std::size_t item)
    {
        return plans.try_emplace({entity, item}, types, scenario.entity(entity), item).first->second;
    }

    ScriptedScenario scenario;
    enforce::Types types{scenario.scripts->program(), engineLibrary()};
    std::map<std::pair<EntityId, std::size_t>, ItemPlan> plans;
    Coverage coverage{scenario, types};
    RanStatements ran;
    logs::Redactor redactor; ///< For printed records, so that an identity has one number on all machines.
    std::unordered_set<const enforce::Function*> entered; ///< On any machine.
    Network* network = nullptr;
    StatementWatcher watcher;
    Tick now = 0;
    UnderWay underWay;
    std::string stopReason;                      ///< Once it is set, no script runs.
    std::set<std::string_view> assumedObjects;   ///< Sources of the unknown objects that were taken to exist.
    std::map<std::string, EntityId> printedOnly; ///< Entities that only records speak of.
    /// The events that records have numbered, by the machine's name and the number in them.
    std::map<std::pair<std::string, std::uint64_t>, EventId> printedEvents;
};

} // namespace walkerscope::sim::scripted
