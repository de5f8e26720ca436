#include "app/reports/Escaping.h"
#include "app/reports/ReportContent.h"
#include "app/reports/SvgPlot.h"
#include "inspector/analysis/checks/Explanation.h"

#include <fmt/ranges.h>

namespace walkerscope {
namespace {

constexpr const char* styleSheet = R"css(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1c222b; --dim: #5d6775; --rule: #dfe3e8;
        --error: #c92a2a; --warning: #a35c00; --mark: #fff4d6; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1b2028; --ink: #e3e8ef; --dim: #97a2b1; --rule: #303844;
          --error: #ff7b72; --warning: #f0b24b; --mark: #3a3118; }
}
/* The window's hues, between those of its two themes. */
.m0 { --machine: #8a919c; } .m1 { --machine: #2daa84; } .m2 { --machine: #9867e2; } .m3 { --machine: #3998cd; }
.m4 { --machine: #d067a3; } .m5 { --machine: #82a637; } .m6 { --machine: #6a78ea; } .m7 { --machine: #a68561; }
.error { --severity: var(--error); } .warning { --severity: var(--warning); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 960px; margin: 0 auto; padding: 32px 20px 48px; overflow-wrap: anywhere; }
h1 { margin: 2px 0 12px; font-size: 28px; line-height: 1.25; }
h2 { margin: 0 0 12px; font-size: 17px; }
section { margin-top: 16px; padding: 18px 20px; background: var(--card); border: 1px solid var(--rule);
          border-radius: 10px; }
p { margin: 6px 0; }
code, pre, td, figcaption, .when { font: 13px/1.6 ui-monospace, monospace; }
pre { margin: 8px 0 0; padding: 12px 14px; background: var(--page); border-radius: 6px; overflow-x: auto; }
img { display: block; max-width: 100%; margin-top: 16px; border-radius: 10px; }
summary { margin-top: 12px; color: var(--dim); cursor: pointer; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 18px; margin: 12px 0 0; font-size: 14px; }
dd { margin: 0; }
dt, .dim, .when { color: var(--dim); }
.note { font-size: 16px; white-space: pre-wrap; }
.finding { margin: 12px 0; padding-left: 14px; border-left: 4px solid var(--severity); }
.finding b { margin-right: 8px; color: var(--severity); }
.finding p { margin: 0; }
.machine::before { content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 6px;
                   border-radius: 50%; background: var(--machine); }
ol { margin: 0; padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 112px 1fr; }
.when { padding: 2px 18px 0 0; text-align: right; }
.step { position: relative; padding: 0 0 10px 20px; border-left: 2px solid var(--rule); }
li:last-child .step { padding-bottom: 0; border-color: transparent; }
.step::before { content: ""; position: absolute; top: 5px; left: -7px; width: 12px; height: 12px; border-radius: 50%;
                background: var(--machine); }
.step code { margin-left: 8px; color: var(--dim); }
.step div { font-size: 14px; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; white-space: nowrap; }
th, td { padding: 4px 10px; border-bottom: 1px solid var(--rule); text-align: right; }
th:first-child, td:first-child { width: 34%; text-align: left; }
.differs { background: var(--mark); }
figure { margin: 14px 0 0; }
.legend .machine { margin-right: 16px; }
svg { display: block; width: 100%; }
svg text { fill: var(--dim); font-size: 12px; }
.grid { stroke: var(--rule); }
.playhead { stroke: var(--error); stroke-dasharray: 4 3; }
.broken { fill: var(--error); opacity: 0.3; }
.curve { fill: none; stroke: var(--machine); stroke-width: 1.8; stroke-linejoin: round; }
.curve.m0 { stroke-width: 6; opacity: 0.5; }
.curve.m2, .curve.m4, .curve.m6 { stroke-dasharray: 7 4; }
)css";

std::string base64(ByteView bytes)
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string section(const std::string& heading, const std::string& body)
{
    return body.empty() ? "" : fmt::format("<section>\n<h2>{}</h2>\n{}</section>\n", escapeMarkup(heading), body);
}

std::string remark(const std::string& text)
{
    return text.empty() ? "" : fmt::format("<p class=\"dim\">{}</p>\n", escapeMarkup(text));
}

std::string machineLabel(const ReportContent& content, std::size_t index)
{
    return fmt::format("<span class=\"machine {}\">{}</span>", machineClass(index),
                       escapeMarkup(content.machines[index]));
}

std::string fieldLabel(const std::string& name, const std::string& unit)
{
    return escapeMarkup(name) + (unit.empty() ? "" : fmt::format(" <span class=\"dim\">{}</span>", escapeMarkup(unit)));
}

std::string opening(const ReportContent& content)
{
    std::string html = remark("Walkerscope bug report") + fmt::format("<h1>{}</h1>\n", escapeMarkup(content.title));
    if (!content.note.empty())
        html += fmt::format("<p class=\"note\">{}</p>\n", escapeMarkup(content.note));
    html += "<dl>\n";
    for (const auto& [label, fact] : content.facts)
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", label, escapeMarkup(fact));
    return html + "</dl>\n";
}

std::string findings(const ReportContent& content)
{
    std::string html;
    std::set<std::string> explained;
    for (const analysis::Finding& finding : content.findings) {
        html += fmt::format("<div class=\"finding {0}\"><b>{1}</b><span class=\"dim\">{0} on {2}</span><p>{3}</p>",
                            nameOf(finding.severity), escapeMarkup(finding.check),
                            escapeMarkup(content.placeOf(finding)), escapeMarkup(finding.message));
        if (const auto& explanation = analysis::explanationOf(finding.check); explained.insert(finding.check).second)
            html += fmt::format("<p class=\"dim\">What it means: {}</p><p class=\"dim\">How to fix it: {}</p>",
                                escapeMarkup(explanation.meaning), escapeMarkup(explanation.fix));
        html += "</div>\n";
    }
    html += remark(content.findingsRemark);
    if (!content.notRun.empty())
        html += remark(fmt::format("Not run, because data is missing: {}.", fmt::join(content.notRun, ", ")));
    return html;
}

std::string chain(const ReportContent& content)
{
    std::string steps;
    for (const ReportContent::Step& step : content.chain)
        steps += fmt::format("<li><div class=\"when\">{}</div><div class=\"step {}\">{}<code>{}</code>"
                             "<div class=\"dim\">{}</div></div></li>\n",
                             escapeMarkup(step.when),
                             machineClass(std::ranges::find(content.machines, step.machine) - content.machines.begin()),
                             escapeMarkup(step.title), escapeMarkup(step.id), escapeMarkup(step.detail));
    return steps.empty() ? "" : fmt::format("{}<ol>\n{}</ol>\n", remark(content.chainRemark), steps);
}

std::string table(const ReportContent& content, bool featured)
{
    std::string rows;
    for (const ReportContent::Row& row : content.rows) {
        if (row.featured != featured)
            continue;
        rows += fmt::format("<tr{}><td>{}</td>", row.differs() ? " class=\"differs\"" : "",
                            fieldLabel(row.field, row.unit));
        for (const std::string& value : row.values)
            rows += value.empty() ? "<td class=\"dim\">unknown</td>" : fmt::format("<td>{}</td>", escapeMarkup(value));
        rows += "</tr>\n";
    }
    std::string head;
    for (std::size_t index = 0; index < content.machines.size(); ++index)
        head += fmt::format("<th>{}</th>", machineLabel(content, index));
    return rows.empty() ? ""
                        : fmt::format("<div class=\"scroll\"><table>\n<tr><th>Field</th>{}</tr>\n{}</table></div>\n",
                                      head, rows);
}

std::string values(const ReportContent& content)
{
    const std::string others = table(content, false);
    return table(content, true) +
           (others.empty() ? ""
                           : "<details><summary>All other fields; those on which machines differ are marked</summary>" +
                                 others + "</details>\n");
}

std::string plots(const ReportContent& content, const Recording& recording)
{
    const EntityInfo* entity = recording.findEntity(content.entity);
    std::string figures;
    for (const std::string& name : content.plots) {
        const FieldInfo& field = recording.fieldFor(entity ? entity->id : noEntity, *recording.fields().find(name));
        const std::string svg =
            svgPlot(recording, {entity ? entity->id : noEntity, field.id, content.ticks, content.playhead});
        if (!svg.empty())
            figures +=
                fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", fieldLabel(name, field.unit), svg);
    }
    std::string legend;
    for (std::size_t index = 0; index < content.machines.size(); ++index)
        legend += machineLabel(content, index) + ' ';
    return figures.empty() ? "" : fmt::format("<p class=\"legend\">{}</p>\n{}", legend, figures);
}

std::string reproduction(const ReportContent& content)
{
    std::string html = "<pre>";
    for (const auto& [line, purpose] : content.commands)
        html += fmt::format("{:<40}<span class=\"dim\"># {}</span>\n", escapeMarkup(line), escapeMarkup(purpose));
    html += "</pre>\n";
    if (!content.scenario.empty())
        html += fmt::format("<details><summary>The scenario</summary><pre>{}</pre></details>\n",
                            escapeMarkup(content.scenario));
    return html;
}

} // namespace

std::string htmlReport(const ReportContent& content, const Recording& recording, ByteView screenshot)
{
    std::string body = opening(content) + section("Findings", findings(content));
    if (!screenshot.empty())
        body += fmt::format("<img alt=\"Screenshot\" src=\"data:image/png;base64,{}\">\n", base64(screenshot));
    body += section("Why", chain(content)) + section(content.valuesHeading(), values(content)) +
            section("Over the clip", plots(content, recording)) + section("How to reproduce", reproduction(content));
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<meta http-equiv=\"Content-Security-Policy\" "
                       "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                       "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n<main>\n{}</main>\n</body>\n</html>\n",
                       escapeMarkup(content.title), styleSheet, body);
}

} // namespace walkerscope
