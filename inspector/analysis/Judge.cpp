#include "inspector/analysis/Judge.h"

#include "inspector/analysis/ExpectationCheck.h"
#include "inspector/analysis/Replication.h"
#include "inspector/analysis/Strides.h"
#include "recordings/store/LogKeys.h"
#include "recordings/store/NaturalOrder.h"

namespace walkerscope::analysis {
namespace {

std::optional<Role> roleOf(Need::Kind kind)
{
    if (kind == Need::OnServer)
        return Role::Server;
    return kind == Need::OnClient ? std::optional(Role::Client) : std::nullopt;
}

std::string describe(const Need& need)
{
    const auto role = roleOf(need.kind);
    return fmt::format("{}{}{}", need.kind == Need::Tuning ? "tuning " : "", fmt::join(need.names, " or "),
                       !role                  ? ""
                       : role == Role::Server ? " on the server"
                                              : " on a client");
}

} // namespace

Judge::Judge(const Recording& recording, const std::vector<Expectation>& expectations) : m_evidence(recording)
{
    for (const CheckInfo& info : allChecks()) {
        m_members.push_back({info, info.make(m_evidence)});
        for (const std::string& kind : info.eventKinds)
            m_listeners.emplace(kind, m_members.size() - 1);
    }
    std::vector<Expectation> all = recording.header().expectations;
    for (const Expectation& expectation : expectations) {
        if (std::ranges::count(all, expectation) == 0)
            all.push_back(expectation);
    }
    for (const Expectation& expectation : all) {
        auto check = std::make_unique<ExpectationCheck>(m_evidence, expectation);
        ExpectationCheck* own = check.get();
        m_members.push_back({{expectation.name, Severity::Error}, std::move(check), own});
    }
}

Judge::~Judge() = default;

bool Judge::advance(const Progress& progress)
{
    const Recording& recording = m_evidence.recording();
    const Tick newest = recording.ticks().last;
    Tick edge = newest;
    // A machine that has fallen silent holds nobody up.
    for (const MachineInfo& machine : recording.machines()) {
        if (machine.ticks().last >= newest - m_evidence.allowedLag())
            edge = std::min(edge, machine.ticks().last);
    }
    const std::size_t before = findingCount();
    // The newest tick may still bring a joiner's first frame.
    judgeUpTo(edge - std::max<Tick>(m_evidence.allowedSkew(), 1), progress);
    return findingCount() > before;
}

void Judge::conclude(const Progress& progress)
{
    judgeUpTo(m_evidence.recording().ticks().last, progress);
    for (const Member& member : m_members) {
        if (member.expectation)
            member.expectation->conclude();
    }
}

void Judge::judgeUpTo(Tick last, const Progress& progress)
{
    const Recording& recording = m_evidence.recording();
    const TickRange all{std::max(m_next, recording.ticks().first), last};
    forEachStride(recording, all, [&](TickRange ticks) {
        progress.report(ticks.first, all);
        m_clocks.judge(ticks, last);
        for (const MachineId machine : recording.machineOrder()) {
            recording.walk(machine, {.ticks = ticks, .visit = [&](const Recording::ChunkPtr& chunk) {
                                         judgeChunk(machine, chunk, ticks);
                                         return true;
                                     }});
        }
        m_evidence.forgetSlices();
        m_next = ticks.last + 1;
    });
    std::erase_if(m_postponed, [](const Postponed& item) {
        return item.check->judge(item.machine, item.event) == Check::Answer::Done;
    });
    m_evidence.forgetSlices();
}

void Judge::judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks)
{
    const RowMask rows = chunk->rowsIn(ticks);
    if (rows == 0)
        return;
    const bool clockIsRight = m_evidence.clockIsRight(machine, ticks);
    const RowMask comparable = clockIsRight ? rows : 0;
    inspect(EntitySlice(chunk, machine, noEntity), rows, comparable);
    for (const EntityEntry& entity : chunk->directory().entities) {
        if (entity.id == noEntity)
            continue;
        if (m_evidence.isServer(machine)) {
            inspect(m_evidence.sliceOf(chunk, machine, entity.id), rows, rows);
        } else {
            const EntitySlice slice(chunk, machine, entity.id);
            m_evidence.copies().follow(slice, rows);
            inspect(slice, rows, comparable & ~m_evidence.copies().doubled());
        }
    }
    for (const Event& event : chunk->events()) {
        const auto [first, end] = m_listeners.equal_range(event.kind);
        for (auto listener = first; listener != end && ticks.contains(event.tick); ++listener) {
            const Member& member = m_members[listener->second];
            if (member.info.comparesMachines &&
                (!clockIsRight || m_evidence.copies().isDoubled(machine, event.entity(), event.tick)))
                continue;
            if (member.check->judge(machine, event) == Check::Answer::Later)
                m_postponed.push_back({member.check.get(), machine, event});
        }
    }
}

void Judge::inspect(const EntitySlice& slice, RowMask rows, RowMask comparable)
{
    for (const Member& member : m_members) {
        if (const RowMask shown = member.info.comparesMachines ? comparable : rows)
            member.check->inspect(slice, shown);
    }
}

std::size_t Judge::findingCount() const
{
    std::size_t count = 0;
    for (const Member& member : m_members)
        count += member.check->findings().size();
    return count;
}

bool Judge::isMet(const Need& need) const
{
    const Recording& recording = m_evidence.recording();
    if (need.kind == Need::Tuning)
        return recording.header().tuningValue(need.names.front()) != nullptr;
    if (m_evidence.reportsEverything())
        return true;
    if (need.kind == Need::EngineLines)
        return m_evidence.isFromLogs() || eventCountField(recording, logKeys::engineError, noEntity);
    if (need.kind == Need::ReplicatedValue) {
        return std::ranges::any_of(replicatedFields(recording), [&](const FieldInfo* field) {
            return everKnows(recording, Role::Server, *field) && everKnows(recording, Role::Client, *field);
        });
    }
    // Each kind of event has a column of its own, so events are looked for like fields.
    for (FieldId id = 0; id < recording.fields().size(); ++id) {
        const FieldInfo& field = recording.fields()[id];
        const auto names = [&](const std::string& name) {
            return field.name == name || field.name.starts_with(name + '.');
        };
        if (std::ranges::any_of(need.names, names) && everKnows(recording, roleOf(need.kind), field))
            return true;
    }
    return false;
}

std::optional<NotRun> Judge::whyNotRun(const Member& member) const
{
    if (!member.check->findings().empty())
        return std::nullopt;
    if (member.expectation)
        return member.expectation->whyNotRun();
    NotRun notRun{member.info.name};
    for (const Need& need : member.info.needs) {
        if (!isMet(need))
            notRun.missing.push_back(describe(need));
    }
    // The simulation lacks nothing: where a check has no occasion there, nothing of the kind has happened.
    if (notRun.missing.empty() && member.check->judged() == 0 && !m_evidence.reportsEverything()) {
        const bool byClock = member.info.comparesMachines && !m_evidence.wrongClocks().empty();
        notRun.missing.emplace_back(byClock ? "an occasion on a machine whose clock is right" : "an occasion");
    }
    return notRun.missing.empty() ? std::nullopt : std::optional(notRun);
}

Verdict Judge::verdict() const
{
    Verdict verdict{.wrongClocks = m_evidence.wrongClocks()};
    for (const Member& member : m_members) {
        for (Finding finding : member.check->findings()) {
            finding.check = member.info.name;
            finding.severity = member.info.severity;
            if (finding.fields.empty())
                finding.fields = member.info.plots;
            verdict.findings.push_back(std::move(finding));
        }
        auto notRun = whyNotRun(member);
        const std::uint64_t judged = std::max<std::uint64_t>(member.check->judged(), member.check->findings().size());
        verdict.judged[member.info.name] += notRun ? 0 : judged;
        if (!member.check->judgedFields().empty())
            verdict.judgedFields[member.info.name] = member.check->judgedFields();
        if (notRun)
            verdict.notRun.push_back(std::move(*notRun));
        if (member.expectation)
            std::ranges::move(member.expectation->warnings(), std::back_inserter(verdict.warnings));
    }
    std::vector<std::string> lacking = missingReplicatedNames(m_evidence.recording());
    if (lacking.empty() && verdict.judgedFields.contains("desync"))
        lacking = uncomparedReplicatedNames(m_evidence.recording(), verdict.judgedFields.at("desync"));
    verdict.lacksReplicated = !lacking.empty();
    verdict.warnings.insert(verdict.warnings.begin(), lacking.begin(), lacking.end());
    std::ranges::stable_sort(verdict.findings, [](const Finding& a, const Finding& b) {
        if (a.tick == b.tick && a.check == b.check && a.machine != b.machine)
            return naturallyBefore(a.machine, b.machine);
        return std::tie(a.tick, a.check, a.entity) < std::tie(b.tick, b.check, b.entity);
    });
    return verdict;
}

std::vector<std::string> Judge::checkNames() const
{
    std::vector<std::string> names;
    for (const Member& member : m_members) {
        if (std::ranges::count(names, member.info.name) == 0)
            names.push_back(member.info.name);
    }
    return names;
}

Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations, const Progress& progress)
{
    Judge judge(recording, expectations);
    judge.conclude(progress);
    return judge.verdict();
}

} // namespace walkerscope::analysis
