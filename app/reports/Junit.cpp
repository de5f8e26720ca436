#include "app/reports/Junit.h"

#include "app/reports/Escaping.h"

#include <fmt/format.h>

namespace walkerscope {

std::string junitReport(const std::string& suite, const std::vector<JunitCase>& cases)
{
    std::string body;
    int failures = 0;
    int skipped = 0;
    for (const auto& [name, lines, isSkipped] : cases) {
        std::string outcome;
        if (!lines.empty() && isSkipped) {
            outcome = fmt::format("<skipped message=\"{}\"/>", escapeMarkup(lines.front()));
            ++skipped;
        } else if (!lines.empty()) {
            std::string all;
            for (const std::string& line : lines)
                all += (all.empty() ? "" : "\n") + escapeMarkup(line);
            outcome = fmt::format("<failure message=\"{}\">{}</failure>", escapeMarkup(lines.front()), all);
            ++failures;
        }
        body += fmt::format("    <testcase classname=\"walkerscope\" name=\"{}\" time=\"0\">{}</testcase>\n",
                            escapeMarkup(name), outcome);
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\" time=\"0\">\n{}  "
        "</testsuite>\n</testsuites>\n",
        escapeMarkup(suite), cases.size(), failures, skipped, body);
}

} // namespace walkerscope
