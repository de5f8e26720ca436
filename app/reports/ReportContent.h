#pragma once

#include "app/reports/BugReport.h"
#include "app/reports/ValueTable.h"

namespace walkerscope {

/// The content of the Markdown and HTML reports, as plain text that each must escape.
struct ReportContent {
    /// One event in the chain of causes, or in the list of events.
    struct Step {
        std::string when; ///< Its time or, after the first step of a chain, its delay.
        std::string machine;
        std::string id;
        std::string title;
        std::string detail;
        Tick tick = 0;
    };
    struct Command {
        std::string line;
        std::string purpose;
    };

    std::string title;
    std::string note;
    std::vector<std::pair<std::string, std::string>> facts;
    int tickRate = 60;
    TickRange ticks;
    Tick playhead = 0;

    std::vector<analysis::Finding> findings; ///< The finding that the report is about comes first.
    std::string findingsRemark;              ///< Says that there are no findings, or more than are listed.
    std::vector<std::string> notRun;
    std::vector<Step> chain; ///< The causes of the first of `findings`.
    std::string chainRemark;
    std::vector<Step> events; ///< Sorted by tick.
    std::string eventsRemark;
    std::vector<ui::Bookmark> bookmarks;

    std::string entity; ///< The entity whose values and plots are shown.
    std::vector<std::string> machines;
    std::vector<ValueRow> rows; ///< The values at the playhead. The featured rows come first.
    std::vector<std::string> plots;

    std::vector<std::pair<std::string, std::string>> network; ///< Each client's name and link.
    std::vector<Command> commands;
    std::string scenario; ///< Empty if it is too long to quote.

    /// Returns the finding that the report is about, or null.
    const analysis::Finding* subject() const { return findings.empty() ? nullptr : &findings.front(); }
    /// Formats a tick like "0:10.07 (tick 604)".
    std::string moment(Tick tick) const;
    /// Formats where and when a finding is, like "c2, atlas, at 0:10.07 (tick 604)".
    std::string placeOf(const analysis::Finding& finding) const;
    /// Returns whose values `rows` has, like "atlas on each machine".
    std::string valuesSubject() const;
    std::string networkHeading() const;
};

/// The report's ticks must lie within the recording, and its playhead and findings within those.
ReportContent gatherContent(const Recording& recording, const BugReport& report);

std::string markdownReport(const ReportContent& content);

} // namespace walkerscope
