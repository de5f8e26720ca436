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
    const std::vector<Expectation>& expectations() const { return m_expectations; }

    /// Null unless they run a mod's.
    const sim::Scripts* scripts() const { return m_scripts.get(); }
    /// Another scenario with those scripts.
    ScenarioSource withText(std::string text, std::string name) const
    {
        return {std::move(text), std::move(name), {}, m_scripts ? ScriptStore::of(m_scripts) : nullptr};
    }

private:
    const HuntPlan& m_plan;
    std::optional<ScenarioToml> m_original;
    std::vector<Expectation> m_expectations;
    std::shared_ptr<const sim::Scripts> m_scripts;
};

} // namespace walkerscope::hunting
