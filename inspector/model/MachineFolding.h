#pragma once

// A full server has more machines than a lane, a plot or a table has room for.

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Up to so many, all machines are shown.
inline constexpr std::size_t fewMachines = 8;

struct MachineFolding {
    /// The server, those that differ, and those that the user has chosen.
    std::vector<MachineId> forward;
    std::vector<MachineId> folded; ///< The others, if they ever have the entity.
    bool foldedAgree = false;      ///< Values have been compared, and the checks have nothing against theirs.
};

/// The machines that a finding or a note is about, or that have lost ticks or a wrong clock. With an entity, only the
/// findings and notes about that one count.
std::set<MachineId> differingMachines(const Session& session, EntityId entity = noEntity);
MachineFolding foldMachines(const Session& session, EntityId entity = noEntity);
/// Those that are forward and one for the others, but no more than a few.
std::vector<MachineId> foremostMachines(const Session& session, EntityId entity = noEntity);

} // namespace walkerscope::ui
