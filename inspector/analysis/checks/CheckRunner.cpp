#include "inspector/analysis/checks/CheckRunner.h"

#include "inspector/analysis/checks/ExpectationCheck.h"
#include "inspector/analysis/checks/Ruling.h"
#include "inspector/analysis/checks/Unjudged.h"
#include "inspector/analysis/evidence/TickBatches.h"
#include "inspector/analysis/evidence/lag/Lag.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/LogKeys.h"
#include "protocol/model/RunTraits.h"
#include "protocol/model/ScriptFaultEvents.h"
#include "recordings/store/MachineShares.h"
#include "recordings/store/NaturalOrder.h"
#include "recordings/store/Parallel.h"

#include <fmt/ranges.h>

namespace walkerscope::analysis {
namespace {

/// The first stopped call is the run's stop reason. Each other is listed once, however many machines have it.
void noteStoppedCall(const Event& event, ScriptedRun& run, std::set<std::string>& incomplete)
{
    constexpr const EventKind& stopped = scriptFaultEvents.callStopped;
    const std::string reason = event.values.text(stopped["reason"]);
    if (run.stopReason.empty())
        run.stopReason = event.values.text(stopped["message"]);
    else if (!run.stopReason.ends_with(reason))
        incomplete.insert(fmt::format("{}:{}: {}", event.values.text(stopped["file"]),
                                      event.values.integer(stopped["line"]).value_or(0), reason));
}

bool isShown(const CheckInfo& check, EntityId entity, std::string_view kind)
{
    return check.entityKind.empty() || entity == noEntity || check.entityKind == kind;
}

void addCaveats(Finding& finding, const std::vector<ScriptNotes::Caveat>& caveats)
{
    std::vector<std::string_view> assumptions;
    for (const auto& [check, entity, subject, assumption] : caveats) {
        if (check == finding.check && entity == finding.entity && subject == finding.subject)
            assumptions.emplace_back(assumption);
    }
    if (assumptions.empty())
        return;
    finding.severity = std::min(finding.severity, Severity::Warning);
    finding.message += fmt::format(" This depends on unconfirmed assumptions: {}.", fmt::join(assumptions, "; "));
}

} // namespace

CheckRunner::CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations)
    : CheckRunner(recording, expectations, Part::All, {})
{
}

CheckRunner::CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations, Part part,
                         std::vector<MachineId> machines)
    : m_evidence(recording), m_part(part), m_machines(std::move(machines))
{
    for (const CheckInfo& info : allChecks()) {
        const bool isIdle = part == Part::Expectations || (info.judgesEngine && m_evidence.isOfScripts());
        m_checks.push_back({info, isIdle ? std::make_unique<Check>(m_evidence) : info.make(m_evidence)});
        for (const EventKind& kind : info.eventKinds)
            m_listeners.emplace(kind.name, m_checks.size() - 1);
    }
    if (part == Part::BuiltInChecks)
        return;
    std::vector<Expectation> all = recording.header().expectations;
    for (const Expectation& expectation : expectations) {
        if (std::ranges::count(all, expectation) == 0)
            all.push_back(expectation);
    }
    for (const Expectation& expectation : all) {
        auto check = std::make_unique<ExpectationCheck>(m_evidence, expectation);
        ExpectationCheck* own = check.get();
        m_checks.push_back({{expectation.name, Severity::Error}, std::move(check), own});
    }
}

CheckRunner::~CheckRunner() = default;

bool CheckRunner::advance(const Progress& progress)
{
    const Recording& recording = m_evidence.recording();
    noteMissedFrames();
    const Tick newest = recording.ticks().last;
    Tick edge = newest;
    // Do not wait for a machine that has stopped reporting.
    for (const MachineInfo& machine : recording.machines()) {
        if (machine.ticks().last >= newest - m_evidence.allowedLag())
            edge = std::min(edge, machine.ticks().last);
    }
    const std::size_t before = findingCount();
    // The first frame of a joining client may still arrive for the newest tick.
    judgeUpTo(edge - std::max<Tick>(m_evidence.allowedSkew(), 1), progress);
    return findingCount() > before;
}

void CheckRunner::noteMissedFrames()
{
    const std::vector<MachineInfo>& machines = m_evidence.recording().machines();
    m_lastTicks.resize(machines.size(), -1);
    for (std::size_t machine = 0; machine < machines.size(); ++machine) {
        const TickRange ticks = machines[machine].ticks();
        const Tick before = std::exchange(m_lastTicks[machine], ticks.last);
        m_hasMissedFrames = m_hasMissedFrames || (ticks.last > before && std::max(before + 1, ticks.first) < m_next);
    }
}

void CheckRunner::conclude(const Progress& progress)
{
    m_hasConcluded = true;
    judgeUpTo(m_evidence.recording().ticks().last, progress);
    for (const RunningCheck& running : m_checks) {
        if (running.expectation)
            running.expectation->conclude();
    }
}

void CheckRunner::judgeUpTo(Tick last, const Progress& progress)
{
    const Recording& recording = m_evidence.recording();
    const TickRange all{std::max(m_next, recording.ticks().first), last};
    forEachTickBatch(recording, all, [&](TickRange ticks) {
        progress.report(ticks.first, all);
        if (m_part != Part::Expectations) {
            m_clocks.judge(ticks, last);
            m_evidence.lives().followUpTo(ticks.last + m_evidence.allowedSkew());
        }
        for (const MachineId machine : recording.machineOrder())
            judgeMachine(machine, ticks);
        for (const RunningCheck& running : m_checks) {
            if (running.expectation)
                running.expectation->judgeUpTo(ticks.last);
        }
        m_evidence.forgetSlices();
        m_next = ticks.last + 1;
    });
    std::erase_if(m_postponed, [](const PostponedEvent& item) {
        return item.check->judge(item.machine, item.event) == Check::Answer::Done;
    });
    m_evidence.forgetSlices();
}

void CheckRunner::judgeMachine(MachineId machine, TickRange ticks)
{
    if (!m_machines.empty() && std::ranges::count(m_machines, machine) == 0)
        return;
    m_evidence.recording().walk(machine, {.ticks = ticks, .visit = [&](const Recording::ChunkPtr& chunk) {
                                              judgeChunk(machine, chunk, ticks);
                                              return true;
                                          }});
}

void CheckRunner::judgeSlices(MachineId machine, const Recording::ChunkPtr& chunk, RowMask rows, bool clockIsRight)
{
    const bool isServer = m_evidence.isServer(machine);
    const RowMask comparable = clockIsRight ? rows : 0;
    const bool followsLag = m_part != Part::Expectations && m_evidence.measuresLag() && !isServer;
    const auto inspectCopy = [&](const EntitySlice& slice, RowMask compared) {
        if (followsLag)
            m_evidence.lag().follow(slice, rows, compared);
        inspect(slice, rows, compared);
    };
    Dormancy& dormancy = m_dormancy.try_emplace(machine, m_evidence, machine).first->second;
    const Dormancy::Entities awake = dormancy.begin(*chunk, rows, clockIsRight);
    const EntitySlice own(chunk, machine, noEntity);
    inspectCopy(own, comparable);
    for (const EntityEntry& entity : awake) {
        m_evidence.forgetSlicesIfMany();
        if (entity.isShot)
            inspectShot(chunk, machine, entity, rows);
        if (entity.id == noEntity || entity.isShot)
            continue;
        // The server's slices are kept, since the clients are compared with them.
        std::optional<EntitySlice> copy;
        const EntitySlice& slice = isServer && !entity.rests ? m_evidence.sliceOf(chunk, machine, entity.id)
                                                             : copy.emplace(chunk, machine, entity.id);
        if (dormancy.mayRest(entity) && dormancy.tryToSkip(slice, *Rows(rows), audienceOf(entity.id).checks))
            continue;
        if (isServer) {
            inspect(slice, rows, rows);
        } else {
            m_evidence.copies().follow(slice, rows);
            inspectCopy(slice, comparable & ~m_evidence.copies().doubled());
        }
    }
    dormancy.end(own, rows);
    if (followsLag)
        m_evidence.lag().settle(machine);
}

void CheckRunner::judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks)
{
    const RowMask rows = chunk->rowsIn(ticks);
    if (rows == 0)
        return;
    const bool clockIsRight = m_evidence.clockIsRight(machine, ticks);
    judgeSlices(machine, chunk, rows, clockIsRight);
    for (const Event& event : chunk->events()) {
        if (event.kind == commonEvents.runCoverage)
            m_scriptedRun.add(ScriptedRun::of(event.values));
        else if (event.kind == commonEvents.runStopped)
            m_scriptedRun.stopReason = event.values.text(commonEvents.runStopped["message"]);
        else if (event.kind == scriptFaultEvents.callStopped)
            noteStoppedCall(event, m_scriptedRun, m_incomplete);
        else if (event.kind == commonEvents.runIncomplete)
            m_incomplete.insert(event.values.text(commonEvents.runIncomplete["message"]));
        const auto [first, end] = m_listeners.equal_range(event.kind);
        for (auto listener = first; listener != end && ticks.contains(event.tick); ++listener) {
            const RunningCheck& running = m_checks[listener->second];
            if (!isShown(running.info, event.entity, kindName(m_evidence.recording().kindOf(event.entity))))
                continue;
            if (running.info.comparesMachines &&
                (!clockIsRight || m_evidence.copies().isDoubled(machine, event.entity, event.tick)))
                continue;
            if (running.check->judge(machine, event) == Check::Answer::Later)
                m_postponed.push_back({running.check.get(), machine, event});
        }
    }
}

void CheckRunner::inspectShot(const Recording::ChunkPtr& chunk, MachineId machine, const EntityEntry& shot,
                              RowMask rows)
{
    for (const RunningCheck& running : m_checks) {
        if (running.expectation && running.expectation->asksFor(shot))
            running.check->inspect(EntitySlice(chunk, machine, shot.id), rows);
    }
}

const CheckRunner::Audience& CheckRunner::audienceOf(EntityId entity)
{
    const std::string_view kind = entity == noEntity ? "" : kindName(m_evidence.recording().kindOf(entity));
    if (const auto known = m_audiences.find(kind); known != m_audiences.end())
        return known->second;
    Audience& audience = m_audiences[std::string(kind)];
    for (const RunningCheck& running : m_checks) {
        if (isShown(running.info, entity, kind)) {
            audience.checks.push_back(running.check.get());
            audience.comparesMachines.push_back(running.info.comparesMachines);
        }
    }
    return audience;
}

void CheckRunner::inspect(const EntitySlice& slice, RowMask rows, RowMask comparable)
{
    const Audience& audience = audienceOf(slice.entity());
    for (std::size_t i = 0; i < audience.checks.size(); ++i) {
        if (const RowMask shown = audience.comparesMachines[i] ? comparable : rows; shown != 0)
            audience.checks[i]->inspect(slice, shown);
    }
}

std::size_t CheckRunner::dormantCount() const
{
    std::size_t count = 0;
    for (const auto& [machine, dormancy] : m_dormancy)
        count += dormancy.count();
    return count;
}

std::size_t CheckRunner::findingCount() const
{
    std::size_t count = 0;
    for (const RunningCheck& running : m_checks)
        count += running.info.severity == Severity::Note ? 0 : running.check->findings().size();
    return count;
}

Verdict CheckRunner::verdict() const
{
    std::vector<const Check*> checks(m_checks.size());
    std::ranges::transform(m_checks, checks.begin(), [](const RunningCheck& running) { return running.check.get(); });
    const Ruling ruling(m_evidence, checks);
    Verdict verdict{.wrongClocks = m_evidence.wrongClocks(), .links = ruling.links()};
    for (const RunningCheck& running : m_checks) {
        auto [findings, judged] = running.info.readLinks ? running.info.readLinks(m_evidence, verdict.links)
                                                         : LinkNotes{ruling.findingsOf(*running.check, running.info),
                                                                     running.check->judged()};
        std::optional<NotRun> notRun;
        if (findings.empty())
            notRun =
                running.expectation ? running.expectation->whyNotRun() : whyNotRun(m_evidence, running.info, judged);
        verdict.judged[running.info.name] += notRun ? 0 : std::max<std::uint64_t>(judged, findings.size());
        for (Finding& finding : findings) {
            finding.check = running.info.name;
            finding.severity = std::min(finding.severity, running.info.severity);
            addCaveats(finding, m_evidence.recording().header().scripts.caveats);
            if (finding.fields.empty())
                finding.fields = running.info.plots;
            (finding.severity == Severity::Note ? verdict.notes : verdict.findings).push_back(std::move(finding));
        }
        if (!running.check->judgedFields().empty())
            verdict.judgedFields[running.info.name] = running.check->judgedFields();
        if (notRun)
            verdict.notRun.push_back(std::move(*notRun));
        if (running.expectation)
            std::ranges::move(running.expectation->warnings(), std::back_inserter(verdict.warnings));
    }
    if (m_evidence.isOfScripts())
        verdict.scripts = m_scriptedRun;
    addBlindSpots(m_evidence, m_hasConcluded, m_incomplete, verdict);
    const auto isBefore = [](const Finding& a, const Finding& b) {
        if (a.tick == b.tick && a.check == b.check && a.machine != b.machine)
            return naturallyBefore(a.machine, b.machine);
        return std::tie(a.tick, a.check, a.entity) < std::tie(b.tick, b.check, b.entity);
    };
    std::ranges::stable_sort(verdict.findings, isBefore);
    std::ranges::stable_sort(verdict.notes, isBefore);
    return verdict;
}

std::vector<std::string> CheckRunner::checkNames() const
{
    std::vector<std::string> names;
    for (const RunningCheck& running : m_checks) {
        if (std::ranges::count(names, running.info.name) == 0)
            names.push_back(running.info.name);
    }
    return names;
}

std::optional<Verdict> CheckRunner::judgeInParallel(const Recording& recording,
                                                    const std::vector<Expectation>& expectations, int threads,
                                                    const Progress& progress)
{
    const std::vector<MachineShare> shares = shareMachines(recording, recording.machineOrder(), threads);
    std::vector<std::unique_ptr<CheckRunner>> runners(shares.size());
    std::ranges::transform(shares, runners.begin(), [](const MachineShare& share) {
        return std::unique_ptr<CheckRunner>(new CheckRunner(*share.reader, {}, Part::BuiltInChecks, share.machines));
    });
    // An expectation may be about all machines together.
    const auto reader = recording.twin();
    CheckRunner whole(*reader, expectations, Part::Expectations, {});
    const bool hasExpectations = whole.m_checks.back().expectation != nullptr;
    const auto run = [&](std::size_t number, const Progress& own) {
        (number < runners.size() ? *runners[number] : whole).conclude(own);
    };
    forEachInParallel(runners.size() + (hasExpectations ? 1 : 0), threads + 1, run, progress);

    for (const auto& runner : runners) {
        if (!runner->m_evidence.wrongClocks().empty() || hasMetDamage(runner->m_evidence.recording(), recording))
            return std::nullopt;
        whole.m_incomplete.merge(runner->m_incomplete);
        whole.m_evidence.lag().absorb(runner->m_evidence.lag());
        for (std::size_t index = 0; index < runner->m_checks.size(); ++index)
            whole.m_checks[index].check->absorb(*runner->m_checks[index].check);
    }
    whole.m_hasConcluded = true;
    Verdict verdict = whole.verdict();
    return hasMetDamage(*reader, recording) ? std::nullopt : std::optional(std::move(verdict));
}

Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations, const Progress& progress,
              int threads)
{
    if (threads > 1 && recording.machines().size() > 1 && !traitsOf(recording.header()).isJudgedInOrder) {
        if (auto verdict = CheckRunner::judgeInParallel(recording, expectations, threads, progress))
            return std::move(*verdict);
    }
    CheckRunner runner(recording, expectations);
    runner.conclude(progress);
    return runner.verdict();
}

} // namespace walkerscope::analysis
