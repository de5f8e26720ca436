#include "app/reports/Escaping.h"
#include "app/reports/page/Markup.h"
#include "app/reports/page/Sections.h"
#include "app/reports/page/SvgPlot.h"

namespace walkerscope::page {
namespace {

std::string fieldLabel(const std::string& name, const std::string& unit)
{
    return escapeMarkup(name) + (unit.empty() ? "" : fmt::format(" <span class=\"dim\">{}</span>", escapeMarkup(unit)));
}

/// Returns an element with one machine's value, which the player keeps up to date.
std::string cell(const char* tag, const ReportContent& content, std::size_t row, std::size_t machine)
{
    const ValueRow& values = content.rows[row];
    return fmt::format("<{0} data-cell=\"{1}\" class=\"{2}\">{3}</{0}>", tag, row * content.machines.size() + machine,
                       ValueRow::markNames[values.marks[machine]], escapeMarkup(values.textOf(machine)));
}

std::string table(const ReportContent& content, const std::function<bool(const ValueRow&)>& isListed)
{
    std::string rows;
    for (std::size_t index = 0; index < content.rows.size(); ++index) {
        const ValueRow& row = content.rows[index];
        if (!isListed(row))
            continue;
        rows += fmt::format("<tr data-row=\"{}\"{}><td>{}</td>", index, row.differs() ? " class=\"differs\"" : "",
                            fieldLabel(row.field, row.unit));
        for (std::size_t machine = 0; machine < content.machines.size(); ++machine)
            rows += cell("td", content, index, machine);
        rows += "</tr>\n";
    }
    if (rows.empty())
        return {};
    std::string head;
    for (std::size_t index = 0; index < content.machines.size(); ++index)
        head += fmt::format("<th>{}</th>", machineLabel(content, index));
    return fmt::format("<div class=\"scroll\"><table>\n<tr><th>Field</th>{}</tr>\n{}</table></div>\n", head, rows);
}

/// Returns a plot's legend, with each machine's value at the playhead.
std::string legend(const ReportContent& content, const std::string& field)
{
    const std::size_t row = std::ranges::find(content.rows, field, &ValueRow::field) - content.rows.begin();
    std::string html;
    for (std::size_t machine = 0; machine < content.machines.size(); ++machine)
        html += fmt::format("<span>{} {}</span> ", machineLabel(content, machine),
                            row < content.rows.size() ? cell("span", content, row, machine) : "");
    return "<div class=\"legend\">" + html + "</div>";
}

} // namespace

std::string values(const ReportContent& content)
{
    if (content.rows.empty())
        return {};
    std::string html = fmt::format("<section id=\"values\">\n<h2>{} at <span class=\"moment\">{}</span></h2>\n",
                                   escapeMarkup(content.valuesSubject()), content.moment(content.playhead));
    html += table(content, &ValueRow::featured);
    html += "<p class=\"dim\">Marked: <span class=\"other\">differs between machines</span> "
            "<span class=\"wrong\">wrong, by the finding</span></p>\n";
    if (const std::string others = table(content, std::not_fn(&ValueRow::featured)); !others.empty())
        html += "<details><summary>All other fields</summary>" + others + "</details>\n";
    return html + "</section>\n";
}

std::string plots(const ReportContent& content, const Recording& recording)
{
    const EntityInfo* info = recording.findEntity(content.entity);
    const EntityId entity = info ? info->id : noEntity;
    std::string figures;
    for (const std::string& name : content.plots) {
        const FieldInfo& field = recording.fieldFor(entity, *recording.fields().find(name));
        if (const std::string svg = svgPlot(recording, {entity, field.id, content.ticks}); !svg.empty())
            figures += fmt::format("<figure><figcaption>{}{}</figcaption><div class=\"plot\">{}"
                                   "<i class=\"playhead\" style=\"left:{:.3f}%\"></i></div></figure>\n",
                                   fieldLabel(name, field.unit), legend(content, name), svg,
                                   percentAlong(content.ticks, content.playhead));
    }
    return section("plots", "Over the clip", figures);
}

} // namespace walkerscope::page
