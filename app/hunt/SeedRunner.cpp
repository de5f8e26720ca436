#include "app/hunt/SeedRunner.h"

#include "app/hunt/Shrinker.h"
#include "app/reports/BugReport.h"
#include "inspector/analysis/CheckRunner.h"
#include "protocol/model/Text.h"
#include "recordings/store/OutputGuard.h"

namespace walkerscope::hunting {
namespace {

using namespace analysis;

std::optional<Finding> firstOf(const std::string& check, const Verdict& verdict)
{
    const auto found = std::ranges::find(verdict.findings, check, &Finding::check);
    return found == verdict.findings.end() ? std::nullopt : std::optional(*found);
}

std::optional<Tick> tickOf(const std::string& check, const std::string& text, const Progress& progress)
{
    sim::ScenarioPtr scenario;
    try {
        scenario = loadScenario({text, "scenario"}, {});
    } catch (const Error&) {
        return std::nullopt;
    }
    const auto finding = firstOf(check, judge(*simulateInMemory(*scenario, progress), {}, progress));
    return finding ? std::optional(finding->tick) : std::nullopt;
}

std::string comment(std::string line)
{
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return "# " + validUtf8(line) + '\n';
}

} // namespace

SeedRunner::SeedRunner(const HuntPlan& plan) : m_plan(plan), m_scenarios(plan)
{
    std::error_code error;
    create_directories(plan.folder, error);
    if (error)
        throw Error(fmt::format("cannot make the folder {}: {}", plan.folder.string(), error.message()));

    std::vector<std::string> checks;
    std::ranges::transform(allChecks(), std::back_inserter(checks), &CheckInfo::name);
    std::ranges::transform(m_scenarios.expectations(), std::back_inserter(checks), &Expectation::name);
    nameFiles(checks);
}

/// An expectation may have any name, so one with other than letters, digits and dashes is also numbered.
void SeedRunner::nameFiles(const std::vector<std::string>& checks)
{
    const OutputGuard guard{{m_plan.source ? m_plan.source->file : Path()}, m_plan.force};
    for (const std::string& check : checks) {
        std::string stem = asciiLower(check.substr(0, 80));
        std::ranges::replace_if(stem, std::not_fn(isPlain), '-');
        if (stem != check)
            stem = fmt::format("expect_{}_{}", m_stems.size() + 1 - allChecks().size(), stem);
        m_stems.emplace(check, stem);
        guard.require(m_plan.folder / (stem + ".toml"), OutputKind::Other);
        guard.require(m_plan.folder / (stem + ".zip"), OutputKind::Bundle);
    }
}

SeedRunner::Outcome SeedRunner::run(std::uint64_t seed, const Progress& progress) const
{
    const auto recording = simulateInMemory(*m_scenarios.scenarioOf(seed), progress);
    std::vector<Finding> findings = judge(*recording, {}, progress).findings;
    std::ranges::stable_sort(findings, {}, &Finding::check);
    const auto repeats = std::ranges::unique(findings, {}, &Finding::check);
    findings.erase(repeats.begin(), repeats.end());
    return {recording->ticks().last, std::move(findings)};
}

FoundBug SeedRunner::shrinkAndSave(FoundBug found, const Progress& progress) const
{
    const std::string check = found.finding.check;
    Shrinker shrinker(toml::parse(m_scenarios.scenarioOf(found.seed)->text), found.finding.tick,
                      [&](const std::string& text) { return tickOf(check, text, progress); });
    const auto expectation = std::ranges::find(m_scenarios.expectations(), check, &Expectation::name);
    try {
        // What should happen eventually also fails to in a scenario where nothing happens at all.
        if (m_scenarios.original() && expectation != m_scenarios.expectations().end() &&
            expectation->mode == Expectation::Mode::Eventually)
            shrinker.revertTo(*m_scenarios.original());
        else
            shrinker.minimise();
        found.minimal = true;
    } catch (const Cancelled&) {
        found.minimal = false;
    }

    const std::string origin = fmt::format("Found by hunt with seed {}{}.", found.seed,
                                           found.minimal ? ", and shrunk" : "; the shrinking was interrupted");
    const std::string text = comment(check + ". " + origin) + sim::writeScenario(shrinker.best());
    const sim::ScenarioPtr scenario = loadScenario({text, "scenario"}, {});
    found.actions = scenario->actionTicks().size();
    found.scenario = m_plan.folder / (m_stems.at(check) + ".toml");
    found.bundle = m_plan.folder / (m_stems.at(check) + ".zip");
    writeFileWhole(found.scenario, text);

    const auto recording = simulateInMemory(*scenario);
    BugReport report = draftReport(*recording, std::nullopt, judge(*recording));
    found.finding = firstOf(check, report.verdict).value();
    report.finding = found.finding;
    report.playhead = found.finding.tick;
    report.ticks = ticksAround(found.finding, *recording);
    report.note = origin;
    writeBundle(makeBundle(*recording, report), *createFileWhole(found.bundle));
    return found;
}

} // namespace walkerscope::hunting
