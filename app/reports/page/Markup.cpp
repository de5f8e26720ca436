#include "app/reports/page/Markup.h"

#include "app/reports/Escaping.h"

#include <kj/encoding.h>

namespace walkerscope {

std::string section(const char* id, const std::string& heading, const std::string& body)
{
    if (body.empty())
        return {};
    return fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, escapeMarkup(heading), body);
}

std::string remark(const std::string& text)
{
    return text.empty() ? "" : fmt::format("<p class=\"dim\">{}</p>\n", escapeMarkup(text));
}

std::string machineClass(std::size_t index)
{
    return "m" + std::to_string(index == 0 ? 0 : 1 + (index - 1) % 7);
}

std::string machineClass(const ReportContent& content, const std::string& machine)
{
    return machineClass(std::ranges::find(content.machines, machine) - content.machines.begin());
}

std::string machineLabel(const ReportContent& content, std::size_t index)
{
    return fmt::format("<span class=\"machine {}\">{}</span>", machineClass(index),
                       escapeMarkup(content.machines[index]));
}

std::string linkTo(const ReportContent& content, Tick tick, const std::string& machine)
{
    if (!content.ticks.contains(tick))
        return {};
    const std::string name = kj::encodeUriComponent(kj::arrayPtr(machine.data(), machine.size())).cStr();
    return fmt::format(" href=\"#tick={}{}\"", tick, name.empty() ? "" : "&amp;machine=" + escapeMarkup(name));
}

double percentAlong(TickRange ticks, Tick tick)
{
    return 100 * (static_cast<double>(tick - ticks.first) + 0.5) / static_cast<double>(ticks.length());
}

} // namespace walkerscope
