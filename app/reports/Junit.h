#pragma once

#include <string>
#include <vector>

namespace walkerscope {

struct JunitCase {
    std::string name;
    std::vector<std::string> lines{}; ///< Why it failed or was skipped. With none it passed.
    bool isSkipped = false;
};

std::string junitReport(const std::string& suite, const std::vector<JunitCase>& cases);

} // namespace walkerscope
