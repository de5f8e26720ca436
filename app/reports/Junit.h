#pragma once

#include <string>
#include <vector>

namespace walkerscope {

struct JunitCase {
    std::string name;
    std::vector<std::string> lines{}; ///< Why it failed or was skipped. Empty if it passed.
    bool isSkipped = false;
};

/// Returns one test suite as JUnit XML.
std::string junitReport(const std::string& suite, const std::vector<JunitCase>& cases);

} // namespace walkerscope
