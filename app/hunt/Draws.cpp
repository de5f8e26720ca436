#include "app/hunt/Draws.h"

#include "app/hunt/Variation.h"
#include "app/walker/RandomScenario.h"

#include <fmt/format.h>

namespace walkerscope::hunting {

Draws::Draws(const HuntPlan& plan) : m_plan(plan)
{
    // Random scenarios have no client or entity in common that an override could name.
    const sim::Scenario first =
        loadScenario(plan.source.value_or(ScenarioSource{"duration = 1", "hunt"}), plan.overrides);
    m_expectations = first.expectations;
    if (plan.source) {
        m_original = toml::parse(first.text);
        m_original->insert("name", first.name);
    }
}

sim::Scenario Draws::scenarioOf(std::uint64_t seed) const
{
    const std::vector<std::string>& overrides = m_plan.overrides;
    const Draft draft = m_original ? varied(*m_original, seed, overrides) : randomScenario(seed, overrides);
    return loadScenario({sim::writeScenario(draft), fmt::format("the scenario of seed {}", seed)}, overrides);
}

} // namespace walkerscope::hunting
