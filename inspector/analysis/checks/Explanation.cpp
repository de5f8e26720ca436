#include "inspector/analysis/checks/Explanation.h"

#include "inspector/analysis/checks/Check.h"

namespace walkerscope::analysis {

const Explanation& explanationOf(const std::string& check)
{
    static const Explanation ofUsersCheck{.title = "Your check fails on {machine}",
                                          .meaning = "A condition that you declared with [[expect]] does not hold.",
                                          .fix = "Step back from this tick to where the condition's values went wrong.",
                                          .marks = Explanation::Values};
    const CheckInfo* info = findCheck(check);
    return info ? info->explanation : ofUsersCheck;
}

std::string titleOf(const Finding& finding)
{
    return fmt::format(fmt::runtime(explanationOf(finding.check).title), fmt::arg("machine", finding.machine),
                       fmt::arg("entity", finding.entity));
}

} // namespace walkerscope::analysis
