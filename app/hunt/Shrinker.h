#pragma once

#include "app/hunt/ScenarioToml.h"
#include "protocol/base/Tick.h"

#include <functional>
#include <optional>
#include <set>

namespace walkerscope::hunting {

/// Makes a scenario simpler step by step, for as long as it still shows a finding.
class Shrinker {
public:
    /// Runs a scenario, and returns the tick of the finding; none if it is absent, or the scenario is not valid. An
    /// exception from it ends the shrinking, and best() is then the smallest scenario so far.
    using Trial = std::function<std::optional<Tick>(const std::string& text)>;

    Shrinker(ScenarioToml draft, Tick findingTick, Trial trial);

    /// Shrinks until no action, entity, client or key can be removed. It never changes the rule set.
    void minimise();
    /// Shrinks only by undoing the differences from `original`.
    void revertTo(ScenarioToml original);
    const ScenarioToml& best() const { return m_best; }

private:
    using Edit = std::function<void(ScenarioToml&)>;

    /// Tries an edit, and keeps it if the finding remains. Returns whether it was kept.
    bool attempt(const Edit& edit);
    void endSooner();
    void dropEntries(const char* list);
    void dropKeys();
    void closeGaps();
    void roundTimes();

    ScenarioToml m_best;
    Tick m_findingTick;
    Trial m_trial;
    std::set<std::string> m_tried;
    int m_steps = 0;
};

} // namespace walkerscope::hunting
