#pragma once

#include "app/Json.h"
#include "inspector/analysis/Diff.h"
#include "inspector/analysis/Finding.h"
#include "recordings/Bundle.h"

namespace walkerscope {

struct VerifyOptions {
    bool fixed = false;                 ///< Ask whether the findings are gone, not whether they come again.
    std::vector<std::string> overrides; ///< KEY=VALUE, as for --set.
};

/// What came of putting a bundle to the proof.
struct Verification {
    enum class Method {
        Members,  ///< A member was changed or missing, so nothing else was tried.
        Clip,     ///< There is no scenario, so the checks ran on the clip.
        Findings, ///< Simulated by another build than the bundle's, whose frames may differ.
        Frames,   ///< Simulated again; frames and findings were compared.
        Fixed,    ///< Simulated again, to see the findings gone.
    };

    Method method = Method::Members;
    bool passed = false;
    std::string build; ///< The one that made the recording.
    TickRange ticks;   ///< Of the clip.
    std::vector<std::string> faults;
    std::vector<std::string> losses; ///< What the clip lacks.
    std::optional<analysis::Difference> difference;

    // Each of the bundle's findings is in one of the first three.
    std::vector<analysis::Finding> again; ///< As they are found now.
    std::vector<analysis::Finding> gone;
    std::vector<analysis::Finding> unjudged; ///< Their check could not run, or lacked their ticks.
    std::vector<analysis::Finding> added;    ///< Found in the clip's ticks, and not in the bundle.
};

/// `name` is for messages. Throws Error.
Verification verifyBundle(Bundle bundle, const std::string& name, const VerifyOptions& options,
                          const Progress& progress = {});

std::string toText(const Verification& verification);
Json toJson(const Verification& verification);

} // namespace walkerscope
