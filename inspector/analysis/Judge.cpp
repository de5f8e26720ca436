#include "inspector/analysis/Judge.h"

#include "inspector/analysis/ExpectationCheck.h"
#include "inspector/analysis/Replication.h"

namespace walkerscope::analysis {
namespace {

/// So many ticks are judged on every machine before the next, which keeps the server's sheets at hand.
constexpr Tick stride = 512;

bool everKnows(const Recording& recording, MachineId machine, const FieldInfo& field)
{
    const auto knows = [&](WalkerId walker) {
        return findTick(
                   recording, {machine, walker, field.id}, allTicks, Direction::Forward,
                   [](const Summary& summary) { return summary.has(Summary::hasValues | Summary::hasNonFinite); },
                   [](Bits) { return true; })
            .has_value();
    };
    return field.scope == FieldScope::Machine ? knows(noWalker)
                                              : std::ranges::any_of(recording.walkers(), knows, &WalkerInfo::id);
}

/// On a machine of that role, or on any.
bool everKnows(const Recording& recording, std::optional<Role> role, const FieldInfo& field)
{
    return std::ranges::any_of(recording.machineOrder(), [&](MachineId machine) {
        return recording.machines()[machine].role == role.value_or(recording.machines()[machine].role) &&
               everKnows(recording, machine, field);
    });
}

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
            m_listeners.emplace(kind, m_members.back().check.get());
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
    const std::size_t before = m_findings.size();
    // The newest tick may still bring a joiner's first frame.
    judgeUpTo(edge - std::max<Tick>(m_evidence.allowedSkew(), 1), progress);
    return m_findings.size() > before;
}

void Judge::conclude(const Progress& progress)
{
    judgeUpTo(m_evidence.recording().ticks().last, progress);
    for (const Member& member : m_members) {
        if (member.expectation)
            member.expectation->conclude();
    }
    collect();
}

void Judge::judgeUpTo(Tick last, const Progress& progress)
{
    const Recording& recording = m_evidence.recording();
    const TickRange all{std::max(m_next, recording.ticks().first), last};
    while (m_next <= last) {
        // Skips the ticks in which no machine has a frame.
        Tick first = last;
        for (const MachineId machine : recording.machineOrder()) {
            recording.walk(machine, {.ticks = {m_next, last}, .visit = [&](const Recording::ChunkPtr& chunk) {
                                         first = std::min(first, std::max(m_next, chunk->ticks().front()));
                                         return false;
                                     }});
        }
        const TickRange ticks{first, std::min(last, first / stride * stride + stride - 1)};
        progress.report(first, all);
        for (const MachineId machine : recording.machineOrder()) {
            recording.walk(machine, {.ticks = ticks, .visit = [&](const Recording::ChunkPtr& chunk) {
                                         judgeChunk(machine, chunk, ticks);
                                         return true;
                                     }});
        }
        m_evidence.forgetSheets();
        m_next = ticks.last + 1;
    }
    std::erase_if(m_postponed, [](const Postponed& item) {
        return item.check->judge(item.machine, item.event) == Check::Answer::Done;
    });
    m_evidence.forgetSheets();
    collect();
}

void Judge::judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks)
{
    const RowMask rows = chunk->rowsIn(ticks);
    if (rows == 0)
        return;
    const auto inspect = [&](const Sheet& sheet) {
        for (const Member& member : m_members)
            member.check->inspect(sheet, rows);
    };
    inspect(Sheet(chunk, machine, noWalker));
    for (const Entity& entity : chunk->directory().entities) {
        if (entity.id == noWalker)
            continue;
        if (machine != m_evidence.recording().server()) {
            const Sheet sheet(chunk, machine, entity.id);
            m_evidence.noteBirths(sheet, rows);
            inspect(sheet);
        } else if (const Sheet* sheet = m_evidence.serverSheet(entity.id, chunk->ticks()[*Rows(rows)])) {
            inspect(*sheet);
        }
    }
    for (const Event& event : chunk->events()) {
        const auto [first, end] = m_listeners.equal_range(event.kind);
        for (auto listener = first; listener != end && ticks.contains(event.tick); ++listener) {
            if (listener->second->judge(machine, event) == Check::Answer::Later)
                m_postponed.push_back({listener->second, machine, event});
        }
    }
}

void Judge::collect()
{
    const std::size_t before = m_findings.size();
    for (const Member& member : m_members) {
        for (Finding& finding : member.check->takeFindings()) {
            finding.check = member.info.name;
            finding.severity = member.info.severity;
            if (finding.fields.empty())
                finding.fields = member.info.plots;
            m_findings.push_back(std::move(finding));
        }
    }
    if (m_findings.size() > before) {
        std::ranges::stable_sort(m_findings, {}, [](const Finding& finding) {
            return std::tie(finding.tick, finding.check, finding.machine, finding.walker);
        });
    }
}

bool Judge::isMet(const Need& need) const
{
    const Recording& recording = m_evidence.recording();
    if (need.kind == Need::Tuning)
        return recording.header().tuningValue(need.names.front()) != nullptr;
    if (m_evidence.reportsEverything())
        return true;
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

Verdict Judge::verdict() const
{
    Verdict verdict{m_findings};
    for (const Member& member : m_members) {
        NotRun notRun{member.info.name,
                      member.expectation ? member.expectation->missing() : std::vector<std::string>{}};
        for (const Need& need : member.info.needs) {
            if (!isMet(need))
                notRun.missing.push_back(describe(need));
        }
        if (!notRun.missing.empty() && std::ranges::count(m_findings, member.info.name, &Finding::check) == 0)
            verdict.notRun.push_back(std::move(notRun));
    }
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
