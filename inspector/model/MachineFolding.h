#pragma once

// Chooses which machines to show, since a full server has more than fit in a lane, a plot or a table.

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// With at most this many machines, all of them are shown.
inline constexpr std::size_t fewMachines = 8;

struct MachineFolding {
    /// The machines that are always shown: the server, machines that differ, and machines that the user chose.
    std::vector<MachineId> forward;
    std::vector<MachineId> folded; ///< The other machines that have a copy of the entity at some tick.
    bool foldedAgree = false; ///< Whether values were compared and the checks found no problem on the folded machines.
};

/// Returns the machines that have a finding, a note, lost ticks or a wrong clock. If an entity is given, only the
/// findings and notes about that entity count.
std::set<MachineId> differingMachines(const Session& session, EntityId entity = noEntity);
MachineFolding foldMachines(const Session& session, EntityId entity = noEntity);
/// Returns the machines that are always shown, plus one to represent the folded ones; at most `fewMachines`.
std::vector<MachineId> foremostMachines(const Session& session, EntityId entity = noEntity);

} // namespace walkerscope::ui
