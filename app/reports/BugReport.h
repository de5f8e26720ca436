#pragma once

#include "app/reports/StoredVerdict.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/store/Progress.h"

namespace walkerscope {

class ScriptStore;

/// What someone chose to put into a bug report.
struct BugReport {
    std::string title; ///< Empty for one made from the first finding, or from the run's name.
    std::string note;
    TickRange ticks = allTicks;
    Tick playhead = 0;              ///< The tick whose values the reports list.
    std::string entity;             ///< Whose values and plots they show; empty for that of the first finding.
    std::vector<std::string> plots; ///< Fields to plot beside those of the findings.
    std::optional<analysis::Finding> finding; ///< The one that the report is about, if there is one.
    analysis::Verdict verdict;                ///< On the whole recording. The bundle keeps the findings within `ticks`.
    std::string scenario;                     ///< With live inputs folded in; empty to leave it out.
    std::string view;                         ///< view.json; empty for one that shows the playhead and the finding.
    Bytes screenshot;                         ///< PNG; empty for none.
    std::optional<StoredVerdict> origin;      ///< Of the bundle that the recording and `verdict` came out of.
    std::string scripts{};                    ///< scripts.json; empty unless it is of a run of scripts.
    bool withLogText = false;                 ///< Also the prints, errors and warnings that no finding rests on.
    bool isAboutOneFault = false; ///< The findings of other checks and subjects than `finding`'s are left out.
};

/// A bundle's own findings, which were judged on the whole run. For a plain recording, or under a profile, those of the
/// checks.
analysis::Verdict verdictOn(const Document& document, const Progress& progress = {});

/// For the whole recording, with its scenario. Where it came out of a bundle, with that one's title, note, scenario
/// and playhead. Throws Error.
BugReport draftReport(const Recording& recording, const std::optional<Bundle>& origin, analysis::Verdict verdict);

/// Puts in the mod's files. Throws Error if they are not at hand as they ran.
void addSources(BugReport& report, const Recording& recording, ScriptStore& scripts);

/// The seconds before and after a finding that show it, and that its check needs to find it again.
TickRange ticksAround(const analysis::Finding& finding, const Recording& recording);

} // namespace walkerscope
