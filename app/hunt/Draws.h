#pragma once

#include "app/hunt/Draft.h"
#include "app/hunt/Hunt.h"

namespace walkerscope::hunting {

/// A plan's scenario for each seed. Any number of threads may use it at once.
class Draws {
public:
    /// The plan must outlive it. Throws Error if its scenario or overrides are not valid.
    explicit Draws(const HuntPlan& plan);

    sim::Scenario scenarioOf(std::uint64_t seed) const;
    /// What is varied; none where whole scenarios are drawn.
    const std::optional<Draft>& original() const { return m_original; }
    const std::vector<Expectation>& expectations() const { return m_expectations; }

private:
    const HuntPlan& m_plan;
    std::optional<Draft> m_original;
    std::vector<Expectation> m_expectations;
};

} // namespace walkerscope::hunting
