#include "app/window/model/ComparisonText.h"

#include "app/hunt/SettingsDiff.h"
#include "app/runs/Runs.h"
#include "inspector/analysis/questions/Measure.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/text/Strings.h"
#include "protocol/model/KindDescription.h"

#include <QStringList>
#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

std::set<std::string> findingNamesIn(const analysis::Verdict& verdict)
{
    std::set<std::string> names;
    for (const analysis::Finding& finding : verdict.findings)
        names.insert(finding.check + (finding.subject.empty() ? "" : ' ' + finding.subject));
    return names;
}

} // namespace

QString outcomesText(const Recording& before, const Recording& after, Tick shift, const std::string& entity,
                     const Progress& progress)
{
    const EntityInfo* info = before.findEntity(entity);
    if (!info || !after.findEntity(entity))
        return {};
    const TickRange ticks = before.ticks().intersected({after.ticks().first - shift, after.ticks().last - shift});
    std::vector<std::string> measures = KindDescriptions::of(info->kind).measures;
    for (const FieldDeclaration& field : before.header().declarations.fields) {
        if (field.range && before.fields().find(field.name) && after.fields().find(field.name))
            measures.push_back(fmt::format("greatest {0}=max:{0}", field.name));
    }
    std::vector<std::string> changes;
    for (const std::string& text : measures) {
        const analysis::Measure measure = analysis::Measure::parse(text);
        const auto [old, unit, hasNonFinite] = measure.take(before, {.entities = {entity}, .ticks = ticks}, progress);
        const auto now =
            measure.take(after, {.entities = {entity}, .ticks = {ticks.first + shift, ticks.last + shift}}, progress)
                .value;
        const auto figureOf = [](const Value& value) { return analysis::formatNumber(analysis::numberOf(value), 1); };
        if (old && now && figureOf(*old) != figureOf(*now))
            changes.push_back(fmt::format("{} {} → {}{}{}", measure.name, figureOf(*old), figureOf(*now),
                                          unit.empty() ? "" : " ", unit));
    }
    return changes.empty()
               ? ""
               : qformat("{}{}: {}.", entity, before.server() ? " on the server" : "", fmt::join(changes, ", "));
}

QString findingChangesText(const analysis::Verdict& before, const analysis::Verdict& after, const QString& afterName)
{
    const std::set<std::string> old = findingNamesIn(before);
    const std::set<std::string> present = findingNamesIn(after);
    QStringList sentences;
    for (const auto& [label, some, others] : {std::tuple("Gone", &old, &present), {"New", &present, &old}}) {
        std::vector<std::string> names;
        std::ranges::set_difference(*some, *others, std::back_inserter(names));
        if (!names.empty())
            sentences << qformat("{}: {}.", label, fmt::join(names, ", "));
    }
    if (present.empty())
        sentences << (old.empty() ? "Neither run has findings." : afterName + " has no findings.");
    else if (sentences.isEmpty())
        sentences << "The findings are the same.";

    // A check may be silent only because the second run gave it nothing to judge.
    std::set<std::string> idle;
    for (const analysis::Finding& finding : before.findings) {
        const auto judged = after.judged.find(finding.check);
        if (std::ranges::count(after.findings, finding.check, &analysis::Finding::check) == 0 &&
            (judged == after.judged.end() || judged->second == 0))
            idle.insert(finding.check);
    }
    if (!idle.empty())
        sentences << qformat("But {} {} not exercised in it.", fmt::join(idle, ", "),
                             idle.size() == 1 ? "was" : "were");
    return sentences.join(' ');
}

QString settingChangesText(const Recording& before, const Recording& after)
{
    constexpr std::size_t mostListed = 6;
    const bool hasScenarios = before.hasScenario() && after.hasScenario();
    std::vector<std::string> lines = hasScenarios ? differingSettings(replayScenario(before), replayScenario(after))
                                                  : differingTuning(before.header(), after.header());
    if (lines.empty())
        return hasScenarios ? "The settings are the same." : "Which settings differ is not known.";
    if (const std::size_t count = lines.size(); count > mostListed) {
        lines.resize(mostListed);
        lines.back() = fmt::format("and {} more", count - mostListed + 1);
    }
    return qformat("Settings: {}.", fmt::join(lines, "; "));
}

} // namespace walkerscope::ui
