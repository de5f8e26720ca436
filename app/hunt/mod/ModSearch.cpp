#include "app/hunt/mod/ModSearch.h"

#include "app/hunt/mod/ConfigLeads.h"
#include "app/hunt/mod/StartOrder.h"
#include "protocol/base/Text.h"
#include "sim/resources/ResourceSet.h"
#include "sim/scripted/record/RanStatements.h"

#include <fmt/ranges.h>

#include <ranges>

namespace walkerscope::hunting {
namespace {

using sim::survey::ModSurvey;
using sim::survey::Start;

/// A small mod has the time for more rounds than a large one.
std::uint64_t usualRoundsFor(std::size_t targets)
{
    constexpr std::uint64_t usualRuns = 200;
    constexpr std::uint64_t fewest = 5;
    constexpr std::uint64_t most = 12;
    return std::clamp<std::uint64_t>(usualRuns / targets, fewest, most);
}

std::vector<ModReach::Unread> unreadFilesOf(const sim::Scripts& scripts)
{
    std::vector<ModReach::Unread> unread;
    for (const auto& [script, origin] : scripts.program().sources()) {
        if (origin == enforce::Origin::Mod && !script->errors.empty())
            unread.push_back({script->path, script->lineOf(script->errors[0].range.begin), script->errors[0].message});
    }
    if (!scripts.resources)
        return unread;
    for (const auto& [location, message] : scripts.resources->problems()) {
        const auto source = std::ranges::find(scripts.resources->sources(), location.file,
                                              [](const resources::ResourceSource& each) { return each.file.get(); });
        if (source->origin == resources::ResourceOrigin::Mod)
            unread.push_back({location.file->path, location.line, message});
    }
    return unread;
}

/// Those of the stops that lie in the statement's file, or on the way from the start. The others are the world's.
std::set<std::string> blockersOf(const ModSurvey::Statement& statement, const Start* start, const StopReasons& stops)
{
    std::set<const enforce::Script*> onTheWay{nullptr, statement.site.script};
    if (start) {
        for (const enforce::Routine* routine :
             start->code | std::views::take_while([&](const auto* each) { return each != statement.routine; }))
            onTheWay.insert(routine->scope.script);
    }
    std::set<std::string> blockers;
    for (const auto& [reason, script] : stops) {
        if (onTheWay.contains(script))
            blockers.insert(reason);
    }
    return blockers;
}

} // namespace

ModSearch::ModSearch(const HuntPlan& plan)
    : m_plan(plan), m_survey(plan.mod->scripts), m_writer(plan, plan.mod->scripts)
{
    std::vector<std::string> names;
    for (const enforce::Class& layer : m_survey.program().classes()) {
        if (layer.origin == enforce::Origin::Mod)
            names.emplace_back(layer.name());
    }
    if (!plan.mod->className.empty() && std::ranges::count(names, plan.mod->className) == 0)
        throw Error(unknownName("class of the mod", plan.mod->className, names));
    chooseTargets();
}

bool ModSearch::isWanted(std::string_view className) const
{
    const std::string& wanted = m_plan.mod->className;
    return wanted.empty() || m_survey.program().findClass(wanted)->isA(className);
}

void ModSearch::chooseTargets()
{
    const auto isOfWantedClass = [this](const enforce::Routine* routine) {
        return routine->scope.origin == enforce::Origin::Mod && routine->method.owner &&
               isWanted(routine->method.owner->name());
    };
    std::vector<const Start*> starts;
    for (const Start& start : m_survey.starts()) {
        if (std::ranges::any_of(start.code, isOfWantedClass) ||
            std::ranges::count(start.classes, m_plan.mod->className) > 0)
            starts.push_back(&start);
    }
    sortByPromise(m_survey, starts);
    m_targets.push_back({nullptr, {}});
    for (const Start* start : starts)
        m_targets.push_back({start, start->classes});

    std::vector<Target> alone;
    std::set<std::string> leftAlone;
    for (const ModSurvey::Statement& statement : m_survey.statements()) {
        const std::vector<std::string> classes = m_survey.places().classesRunning(statement.routine->method);
        if (isWanted(statement.className) && !classes.empty() && leftAlone.insert(classes.front()).second &&
            !worldOf(m_survey, {}).entityWith(classes.front()))
            alone.push_back({nullptr, {classes.front()}});
    }
    // They are quick, and reach what the classes do as they are set up.
    m_targets.insert(m_targets.begin() + 1 + std::ssize(starts) / 4, alone.begin(), alone.end());
}

HuntResult ModSearch::begin() const
{
    const auto seconds = static_cast<std::uint64_t>(m_plan.mod->timeLimit.value_or(ModToHunt::usualTime).count());
    const std::uint64_t usualRounds = usualRoundsFor(m_targets.size());
    const std::uint64_t rounds = std::max(usualRounds, usualRounds * seconds / ModToHunt::usualTime.count());
    HuntResult result{.plannedRuns =
                          m_plan.runs > 0 || !m_plan.mod->timeLimit ? m_plan.runs : rounds * m_targets.size(),
                      .mod = ModReach{.unread = unreadFilesOf(*m_survey.scripts())}};
    for (const ModSurvey::Statement& statement : m_survey.statements()) {
        if (!isWanted(statement.className))
            continue;
        ClassReach& reach = result.mod->classes[statement.className];
        reach.missed.insert(statement.text(*m_survey.scripts()));
        reach.statements = reach.missed.size();
    }
    return result;
}

Search::Outcome ModSearch::run(std::uint64_t seed, const Progress& progress) const
{
    const std::uint64_t index = seed + m_targets.size() - 1;
    const Target& target = m_targets[index % m_targets.size()];
    const bool isFirstRound = index / m_targets.size() == 1;
    Outcome outcome;
    if (&target == &m_targets.front()) {
        for (FoundBug& lead : configLeadsOf(m_survey)) {
            if (isWanted(lead.subject.substr(0, lead.subject.find('.'))))
                outcome.found.push_back(std::move(lead));
        }
    }
    const Exploration done = explore(m_trials, m_worlds, target.start, target.classes, seed, !isFirstRound, progress);
    outcome.ticks = done.ticks;

    const auto hasRun = [&done](enforce::Site site) {
        return done.reached.contains(sim::scripted::RanStatements::addressOf(site));
    };
    outcome.hasRunAny = target.start && hasRun({target.start->routine->scope.script,
                                                target.start->routine->method.function->range.begin});
    for (const ModSurvey::Statement& statement : m_survey.statements()) {
        if (!isWanted(statement.className))
            continue;
        const bool isGoal = target.start ? std::ranges::count(target.start->code, statement.routine) > 0
                                         : std::ranges::count(target.classes, statement.className) > 0;
        if (hasRun(statement.site))
            outcome.reached[statement.className].insert(statement.text(*m_survey.scripts()));
        else if (isGoal)
            outcome.blockers[statement.className].merge(blockersOf(statement, target.start, done.blockers));
    }
    outcome.hasRunAny = outcome.hasRunAny || !outcome.reached.empty();

    for (const Suspect& suspect : done.suspects) {
        if (!target.start && !isWanted(suspect.appraisal.key.substr(0, suspect.appraisal.key.find('.'))))
            continue;
        const FoundBug found{.finding = {.check = suspect.symptom.check, .subject = suspect.symptom.subject},
                             .subject = suspect.appraisal.key,
                             .assumes = fmt::format("{}", fmt::join(suspect.appraisal.assumes, ", and ")),
                             .isHarmful = suspect.appraisal.isHarmful,
                             .suspect = std::make_shared<Suspect>(suspect)};
        if (std::ranges::count(outcome.found, found.name(), &FoundBug::name) == 0)
            outcome.found.push_back(found);
    }
    return outcome;
}

FoundBug ModSearch::shrinkAndSave(FoundBug found, const Progress& progress) const
{
    if (!found.suspect)
        return found;
    Draft draft = found.suspect->draft;
    try {
        shrink(m_trials, draft, found.suspect->symptom, progress);
        found.minimal = true;
    } catch (const Cancelled&) {
        found.minimal = false;
    }
    ScenarioToml tables = caseTablesOf(m_survey, draft, found.suspect->appraisal.comparison);
    constexpr std::size_t longestName = 120;
    tables.insert("name", validUtf8(found.subject.substr(0, longestName)));
    const std::string stem = (found.assumes.empty() ? "" : "lead-") + found.finding.check;
    // A trial is far quicker than a recorded run.
    const auto mayMatter = [&, key = found.suspect->symptom.key()](const sim::Assumption& assumption) {
        return !m_trials.run(draft, {}, 0, {assumption.otherwise}).has(key);
    };
    return m_writer.write(std::move(found), std::move(tables), stem, mayMatter);
}

} // namespace walkerscope::hunting
