#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/bundle/Bundle.h"

namespace walkerscope {

/// The extent of the recording that was checked.
struct JudgedRange {
    TickRange ticks;
    bool whole = false; ///< It begins at the run's start, is finished, and has no gap.

    static JudgedRange of(const Recording& recording);
};

/// Returns the built-in checks and the recording's own, except those that the verdict lists as not run.
std::vector<std::string> checksThatRan(const analysis::Verdict& verdict, const Header& header);

/// A bundle's findings.json: the verdict on a whole recording, limited to the clip's ticks.
struct StoredVerdict {
    analysis::Verdict verdict;
    JudgedRange judged;
    std::optional<std::vector<std::string>> checks; ///< The checks that ran. The first version did not list them.

    /// How many lines of free text the clip lacks. None in the bundles of version 0.2, which were not redacted again.
    std::optional<std::uint64_t> leftOutLines{};
    /// The check and the subject of the one fault that a hunt's bundle is about.
    std::optional<std::pair<std::string, std::string>> onlyFault{};

    bool isAbout(const analysis::Finding& finding) const
    {
        return !onlyFault || *onlyFault == std::pair(finding.check, finding.subject);
    }
    bool isFromFirstVersion() const { return !checks; }
    /// Returns whether the check ran. `header` is the header of the bundle's clip.
    bool ran(const std::string& check, const Header& header) const;

    std::string text() const;
    /// Reads a bundle's findings.json; none if the bundle has no such file. Throws Error.
    static std::optional<StoredVerdict> in(const Bundle& bundle);
};

} // namespace walkerscope
