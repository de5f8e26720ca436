#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/bundle/Bundle.h"

namespace walkerscope {

/// How far a recording went.
struct JudgedRange {
    TickRange ticks;
    bool whole = false; ///< From the run's start, finished, and without a gap.

    static JudgedRange of(const Recording& recording);
};

/// Of this version's checks and the recording's own, those that the verdict does not list as not run.
std::vector<std::string> checksThatRan(const analysis::Verdict& verdict, const Header& header);

/// A bundle's findings.json: the verdict on a whole recording, kept to the clip's ticks.
struct StoredVerdict {
    analysis::Verdict verdict;
    JudgedRange judged;
    std::optional<std::vector<std::string>> checks; ///< Those that ran. The first version did not list them.

    /// How many lines of free text the clip lacks. None in the bundles of version 0.2, which were not redacted again.
    std::optional<std::uint64_t> leftOutLines{};
    /// The check and the subject of the one fault that a hunt's bundle is about.
    std::optional<std::pair<std::string, std::string>> onlyFault{};

    bool isAbout(const analysis::Finding& finding) const
    {
        return !onlyFault || *onlyFault == std::pair(finding.check, finding.subject);
    }
    bool isFromFirstVersion() const { return !checks; }
    /// `header` is that of the bundle's clip.
    bool ran(const std::string& check, const Header& header) const;

    std::string text() const;
    /// None if the bundle lacks the member. Throws Error.
    static std::optional<StoredVerdict> in(const Bundle& bundle);
};

} // namespace walkerscope
