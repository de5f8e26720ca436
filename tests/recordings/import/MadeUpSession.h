#pragma once

// A healthy simulated run, as a real game would log it, with the flaws that real logs have.

#include "inspector/analysis/checks/Finding.h"
#include "sim/engine/Random.h"

#include <QString>

#include <map>

namespace walkerscope::test {

enum class Fault {
    None,
    Desync,
    NonFinite,
    JumpKind,
    JumpUnplayed,
    Drift,
    Ghost,
    SecondCopy,
    SecondOwner,
    Exception,
    Crash
};
inline constexpr int faultCount = 10; ///< But for None.

/// Returns the check that must find the fault.
const char* checkFor(Fault fault);

struct MadeUpSession {
    /// One or two missions. The fault is on c1 in the last, in seconds that are left unspoiled on all machines.
    MadeUpSession(std::uint64_t seed, Fault fault);

    /// Imports the logs, and judges each mission.
    std::vector<analysis::Verdict> verdicts() const;

    std::map<std::string, std::string> logs; ///< By file name.
    std::size_t missions = 1;
    QString description; ///< Of how they were written and spoiled.
};

} // namespace walkerscope::test
