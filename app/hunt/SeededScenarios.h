#pragma once

#include "app/hunt/Hunt.h"
#include "app/hunt/ScenarioToml.h"

namespace walkerscope::hunting {

/// A plan's scenario for each seed. Any number of threads may use it at once.
class SeededScenarios {
public:
    /// The plan must outlive it. Throws Error if its scenario or overrides are not valid.
    explicit SeededScenarios(const HuntPlan& plan);

    sim::ScenarioPtr scenarioOf(std::uint64_t seed) const;
    /// What is varied; none where whole scenarios are drawn.
    const std::optional<ScenarioToml>& original() const { return m_original; }
    const std::vector<Expectation>& expectations() const { return m_loaded->expectations; }

    /// Null unless they run a mod's.
    const sim::Scripts* scripts() const { return m_loaded->scripts.get(); }
    /// Another scenario with those scripts.
    ScenarioSource withText(std::string text, std::string name) const
    {
        return {std::move(text), std::move(name), {}, scripts() ? ScriptStore::of(m_loaded->scripts) : nullptr};
    }

private:
    const HuntPlan& m_plan;
    std::optional<ScenarioToml> m_original;
    sim::ScenarioPtr m_loaded; ///< The plan's under its overrides, or an empty one where whole scenarios are drawn.
};

} // namespace walkerscope::hunting
