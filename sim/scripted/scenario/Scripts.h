#pragma once

#include "protocol/model/ScriptNotes.h"
#include "sim/enforce/library/Library.h"
#include "sim/scenario/Simulations.h"

namespace walkerscope::sim {

/// The scripts of a scenario, parsed. Any number of runs and threads may share them.
class Scripts {
public:
    /// Adds our own declarations of the engine.
    explicit Scripts(std::vector<enforce::Source> sources);

    const enforce::Program& program() const { return m_program; }
    /// As events give it: the file's name, with as many of its folders as tell it from another's. So it does not depend
    /// on where the mod lies.
    const std::string& nameOf(const enforce::Script& script) const { return m_names.at(&script); }
    /// Null if there is none.
    const enforce::Script* find(std::string_view name) const;
    /// "Till.c:52"
    std::string placeOf(enforce::Site site) const { return nameOf(*site.script) + ':' + std::to_string(site.line()); }
    bool hasGame() const;

    std::vector<ScriptNotes::Folder> folders; ///< Where they were read from.

private:
    enforce::Program m_program;
    std::unordered_map<const enforce::Script*, std::string> m_names;
};

/// The language's natives and those of the simulated engine.
const enforce::Library& engineLibrary();

} // namespace walkerscope::sim
