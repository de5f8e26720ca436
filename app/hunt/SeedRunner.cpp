#include "app/hunt/SeedRunner.h"

#include "app/hunt/Shrinker.h"
#include "app/reports/BundleMaker.h"
#include "app/runs/Caveats.h"
#include "app/runs/Scaffolding.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "protocol/base/Text.h"
#include "recordings/store/OutputGuard.h"

namespace walkerscope::hunting {
namespace {

using namespace analysis;

std::optional<Finding> firstOf(const Finding& wanted, const Verdict& verdict)
{
    const auto found = std::ranges::find(verdict.findings, caseOf(wanted), caseOf);
    return found == verdict.findings.end() ? std::nullopt : std::optional(*found);
}

/// Simulates the scenario, and returns the tick at which it has the wanted finding; none if it is invalid or has none.
std::optional<Tick> simulateForFinding(const Finding& wanted, const ScenarioSource& source, const Progress& progress)
{
    sim::ScenarioPtr scenario;
    try {
        scenario = loadScenario(source, {});
    } catch (const Error&) {
        return std::nullopt;
    }
    const auto finding = firstOf(wanted, judge(*simulateInMemory(*scenario, progress), {}, progress));
    return finding ? std::optional(finding->tick) : std::nullopt;
}

/// Rewrites the script paths, so that the scenario runs from the folder that it is written to.
void pointToScripts(ScenarioToml& draft, const sim::Scripts& scripts, const Path& folder)
{
    std::map<std::string, toml::array> lists;
    for (const auto& [role, path] : scripts.folders)
        lists[role == "game" ? role : role + 's'].push_back(pathFrom(folder, path));
    for (auto& [key, paths] : lists)
        draft["script"].as_table()->insert_or_assign(key, std::move(paths));
}

std::string comment(std::string line)
{
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return "# " + validUtf8(line) + '\n';
}

} // namespace

SeedRunner::SeedRunner(const HuntPlan& plan) : m_plan(plan), m_scenarios(plan)
{
    if (std::error_code error; !create_directories(plan.folder, error) && error)
        throw Error(fmt::format("cannot make the folder {}: {}", plan.folder.string(), error.message()));

    std::vector<std::string> checks;
    std::ranges::transform(allChecks(), std::back_inserter(checks), &CheckInfo::name);
    std::ranges::transform(m_scenarios.expectations(), std::back_inserter(checks), &Expectation::name);
    nameFiles(checks);
}

/// Chooses each check's file name. An expectation may have any name, so a name with characters other than letters,
/// digits and dashes gets a number too, to keep two such names apart.
void SeedRunner::nameFiles(const std::vector<std::string>& checks)
{
    for (const std::string& check : checks) {
        std::string stem = asciiLower(check.substr(0, 80));
        std::ranges::replace_if(stem, std::not_fn(isPlain), '-');
        if (stem != check)
            stem = fmt::format("expect_{}_{}", m_stems.size() + 1 - allChecks().size(), stem);
        m_stems.emplace(check, stem);
        filesFor(stem); // Fails now, before the long work, if the files may not be written.
    }
}

CaseFiles SeedRunner::filesFor(const std::string& stem) const
{
    return caseFilesFor(m_plan.folder, stem, {{m_plan.source ? m_plan.source->file : Path()}, m_plan.force});
}

std::string SeedRunner::stemOf(const Finding& finding) const
{
    if (finding.subject.empty())
        return m_stems.at(finding.check);
    std::string subject = finding.subject.substr(0, 120);
    std::ranges::replace_if(
        subject, [](char character) { return !isPlain(character) && character != '_' && character != '.'; }, '-');
    return m_stems.at(finding.check) + '-' + subject;
}

SeedRunner::Outcome SeedRunner::run(std::uint64_t seed, const Progress& progress) const
{
    const auto recording = simulateInMemory(*m_scenarios.scenarioOf(seed), progress);
    Verdict verdict = judge(*recording, {}, progress);
    std::vector<Finding>& findings = verdict.findings;
    std::ranges::stable_sort(findings, {}, caseOf);
    const auto repeats = std::ranges::unique(findings, {}, caseOf);
    findings.erase(repeats.begin(), repeats.end());
    return {recording->ticks().last, std::move(findings), std::move(verdict.scripts), std::move(verdict.blindSpots)};
}

FoundBug SeedRunner::shrinkAndSave(FoundBug found, const Progress& progress) const
{
    const std::string check = found.finding.check;
    Shrinker shrinker(toml::parse(m_scenarios.scenarioOf(found.seed)->text), found.finding.tick,
                      [&](const std::string& text) {
                          return simulateForFinding(found.finding, m_scenarios.withText(text, "scenario"), progress);
                      });
    const auto expectation = std::ranges::find(m_scenarios.expectations(), check, &Expectation::name);
    try {
        // An "eventually" check also fails in an empty scenario, so only the seed's random changes are undone.
        if (m_scenarios.original() && expectation != m_scenarios.expectations().end() &&
            expectation->mode == Expectation::Mode::Eventually)
            shrinker.revertTo(*m_scenarios.original());
        else
            shrinker.minimise();
        found.minimal = true;
    } catch (const Cancelled&) {
        found.minimal = false;
    }

    const std::string origin = fmt::format("{} with seed {}{}.", huntNote, found.seed,
                                           found.minimal ? ", and shrunk" : "; the shrinking was interrupted");
    ScenarioToml best = shrinker.best();
    if (m_scenarios.scripts())
        pointToScripts(best, *m_scenarios.scripts(), m_plan.folder);
    const std::string text = comment(check + ". " + origin) + sim::writeScenario(best);
    const sim::ScenarioPtr scenario = loadScenarioToKeep(m_scenarios.withText(text, "scenario"), {});
    found.actions = scenario->actionTicks().size();
    const CaseFiles files = filesFor(stemOf(found.finding));
    found.scenario = files.scenario;
    found.bundle = files.bundle;
    writeFileWhole(found.scenario, withChecksum(text));

    const auto recording = simulateInMemory(*scenario);
    BugReport report = draftReport(*recording, std::nullopt, judge(*recording));
    found.finding = firstOf(found.finding, report.verdict).value();
    report.finding = found.finding;
    report.isAboutOneFault = true;
    report.playhead = found.finding.tick;
    report.ticks = ticksAround(found.finding, *recording);
    report.note = origin;
    writeBundle(makeBundle(*recording, report), *createFileWhole(found.bundle));
    return found;
}

} // namespace walkerscope::hunting
