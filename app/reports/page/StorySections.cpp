#include "app/reports/Escaping.h"
#include "app/reports/page/Markup.h"
#include "app/reports/page/Sections.h"
#include "inspector/analysis/checks/Explanation.h"

#include <fmt/ranges.h>

namespace walkerscope::page {
namespace {

std::string definitions(const std::vector<std::pair<std::string, std::string>>& pairs)
{
    std::string html;
    for (const auto& [label, text] : pairs)
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escapeMarkup(label), escapeMarkup(text));
    return "<dl>\n" + html + "</dl>\n";
}

std::string stepList(const ReportContent& content, const std::vector<ReportContent::Step>& steps)
{
    std::string html;
    for (const ReportContent::Step& step : steps)
        html += fmt::format("<li data-tick=\"{}\"><a{}><span class=\"when\">{}</span><span class=\"step {}\">{}"
                            "<code>{}{}</code><span class=\"dim\">{}</span></span></a></li>\n",
                            step.tick, linkTo(content, step.tick, step.machine), escapeMarkup(step.when),
                            machineClass(content, step.machine), escapeMarkup(step.title), escapeMarkup(step.id),
                            step.tick < content.ticks.first ? ", before the clip" : "", escapeMarkup(step.detail));
    return html.empty() ? "" : "<ol>\n" + html + "</ol>\n";
}

} // namespace

std::string opening(const ReportContent& content)
{
    std::string html =
        fmt::format("<header>\n<p class=\"dim\">Walkerscope bug report"
                    "<button id=\"theme\" class=\"needs-script\">Switch theme</button></p>\n<h1>{}</h1>\n",
                    escapeMarkup(content.title));
    if (const analysis::Finding* finding = content.subject(); finding && finding->message != content.title)
        html += fmt::format("<p class=\"lead\"><a{}>{}</a></p>\n", linkTo(content, finding->tick, finding->machine),
                            escapeMarkup(finding->message));
    if (!content.note.empty())
        html += fmt::format("<p class=\"note\">{}</p>\n", escapeMarkup(content.note));
    return html + "</header>\n";
}

std::string findings(const ReportContent& content)
{
    std::string html;
    std::set<std::string> explained;
    for (const analysis::Finding& finding : content.findings) {
        html +=
            fmt::format("<div class=\"finding {0}\"><a{4}><b>{1}</b><span class=\"dim\">{0} on {2}</span></a>"
                        "<p>{3}</p>",
                        nameOf(finding.severity), escapeMarkup(finding.check), escapeMarkup(content.placeOf(finding)),
                        escapeMarkup(finding.message), linkTo(content, finding.tick, finding.machine));
        if (const auto& explanation = analysis::explanationOf(finding.check); explained.insert(finding.check).second)
            html += remark("What it means: " + explanation.meaning) + remark("How to fix it: " + explanation.fix);
        html += "</div>\n";
    }
    html += remark(content.findingsRemark);
    if (!content.notRun.empty())
        html += remark(fmt::format("Not run, because data is missing: {}.", fmt::join(content.notRun, ", ")));
    return section("findings", "Findings", html);
}

std::string chain(const ReportContent& content)
{
    return section("why", "Why", remark(content.chainRemark) + stepList(content, content.chain));
}

std::string bookmarks(const ReportContent& content)
{
    std::string html;
    for (const auto& [tick, note] : content.bookmarks)
        html += fmt::format("<p><a{}><code>{}</code></a> {}</p>\n", linkTo(content, tick), content.moment(tick),
                            escapeMarkup(note));
    return section("bookmarks", "Bookmarks", html);
}

std::string events(const ReportContent& content)
{
    return section("events", "Events", remark(content.eventsRemark) + stepList(content, content.events));
}

std::string reproduction(const ReportContent& content)
{
    std::string html;
    if (!content.network.empty())
        html += remark(content.networkHeading()) + definitions(content.network);
    for (const auto& [line, purpose] : content.commands)
        html +=
            fmt::format("<pre>{}\n<span class=\"dim\"># {}</span></pre>\n", escapeMarkup(line), escapeMarkup(purpose));
    if (!content.scenario.empty())
        html += fmt::format("<details><summary>The scenario</summary><pre>{}</pre></details>\n",
                            escapeMarkup(content.scenario));
    return section("reproduce", "How to reproduce", html);
}

std::string facts(const ReportContent& content)
{
    return section("facts", "The recording", definitions(content.facts));
}

} // namespace walkerscope::page
