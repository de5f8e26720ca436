#include "app/hunt/SeededScenarios.h"

#include "app/hunt/Variation.h"
#include "app/walker/RandomScenario.h"

#include <fmt/format.h>

namespace walkerscope::hunting {

SeededScenarios::SeededScenarios(const HuntPlan& plan) : m_plan(plan)
{
    // Random scenarios have no client or entity in common that an override could name.
    m_loaded = loadScenario(plan.source.value_or(ScenarioSource{"duration = 1", "hunt"}), plan.overrides);
    if (plan.source) {
        m_original = toml::parse(m_loaded->text);
        m_original->insert("name", m_loaded->name);
    }
}

sim::ScenarioPtr SeededScenarios::scenarioOf(std::uint64_t seed) const
{
    const std::vector<std::string>& overrides = m_plan.overrides;
    const ScenarioToml draft = m_original ? varied(*m_original, seed, overrides) : randomScenario(seed, overrides);
    return loadScenario(withText(sim::writeScenario(draft), fmt::format("the scenario of seed {}", seed)), overrides);
}

} // namespace walkerscope::hunting
