#pragma once

#include "inspector/analysis/checks/EpisodeTracker.h"
#include "inspector/analysis/evidence/Samples.h"
#include "inspector/analysis/text/NumberText.h"

#include <fmt/format.h>

namespace walkerscope::analysis {

/// Is shown a recording once, in order of ticks for each machine: first a chunk's slices, then its events. Threads
/// share the machines, so what it remembers of one machine must not change what it says of another.
class Check {
public:
    enum class Answer {
        Done,
        Later, ///< The frames that would decide have not come yet. If they never do, the event is not judged.
    };

    explicit Check(const Evidence& evidence) : m_evidence(evidence) {}
    virtual ~Check() = default;

    /// For each entity, and with noEntity for the machine itself.
    virtual void inspect(const EntitySlice& /*slice*/, RowMask /*rows*/) {}
    /// Only for the kinds that its CheckInfo names.
    virtual Answer judge(MachineId /*machine*/, const Event& /*event*/) { return Answer::Done; }

    /// Still without the check's name and severity.
    const std::vector<Finding>& findings() const { return m_findings; }
    /// How often it had its occasion, and could tell right from wrong.
    std::uint64_t judged() const { return m_judged; }
    /// Empty unless it judges field by field.
    const std::set<std::string>& judgedFields() const { return m_judgedFields; }
    /// Adds the results of one that was shown other machines.
    void absorb(const Check& other)
    {
        m_findings.insert(m_findings.end(), other.m_findings.begin(), other.m_findings.end());
        m_judged += other.m_judged;
        m_judgedFields.insert(other.m_judgedFields.begin(), other.m_judgedFields.end());
    }

protected:
    const Evidence& evidence() const { return m_evidence; }
    const Recording& recording() const { return m_evidence.recording(); }
    const Copies& copies() const { return m_evidence.copies(); }
    const Header& header() const { return recording().header(); }
    std::string secondsText(Tick ticks) const { return seconds(ticks, header().tickRate); }
    void countJudged(std::uint64_t count = 1) { m_judged += count; }
    void countJudged(Truth truth) { m_judged += std::popcount(truth.holds | truth.fails); }
    void noteJudged(const std::string& field) { m_judgedFields.insert(field); }
    /// The rows in which records vouch for all the fields.
    RowMask backed(const EntitySlice& slice, std::initializer_list<FieldId> fields) const
    {
        RowMask rows = slice.present();
        for (const FieldId field : fields)
            rows &= m_evidence.backed(slice, field);
        return rows;
    }
    /// For one that grows with each repeat.
    Finding& finding(std::size_t number) { return m_findings[number]; }
    /// For the end of a sentence that rests on a copy's first snapshot.
    std::string allowanceFor(const NewCopy& copy) const
    {
        return copy.snapshot.length() == 1
                   ? ""
                   : fmt::format(" (allowing for {} of lag)", secondsText(evidence().allowedLag()));
    }

    /// The message may have {machine} and {entity} in it, besides the arguments' places.
    template <typename... Arguments>
    Finding& report(MachineId machine, EntityId entity, Tick tick, std::string_view message,
                    const Arguments&... arguments)
    {
        Finding& finding = m_findings.emplace_back();
        finding.tick = tick;
        finding.machine = evidence().machineName(machine);
        finding.entity = recording().entityName(entity);
        finding.entityKind = recording().kindOf(entity);
        finding.message = fmt::format(fmt::runtime(message), arguments..., fmt::arg("machine", finding.machine),
                                      fmt::arg("entity", finding.entity));
        return finding;
    }
    /// About an event.
    template <typename... Arguments>
    Finding& report(MachineId machine, const Event& event, std::string_view message, const Arguments&... arguments)
    {
        Finding& finding = report(machine, event.entity(), event.tick, message, arguments...);
        finding.event = event.id;
        return finding;
    }
    /// Whether the next finding is the first about that subject, on this machine and entity. If not, the first is
    /// counted up.
    bool isFirst(MachineId machine, const Event& event, const std::string& subject)
    {
        const auto [entry, isNew] = m_firsts.try_emplace({machine, event.entity(), subject}, m_findings.size());
        if (!isNew)
            ++m_findings[entry->second].count;
        return isNew;
    }
    /// The id of the latest event of one of the kinds at or before the tick; none if there is no such event.
    EventId latestOf(const EntitySlice& slice, std::initializer_list<EventKind> kinds, Tick tick) const
    {
        Event latest;
        for (const EventKind& kind : kinds) {
            if (auto event = evidence().lastEvent(slice.machine(), slice.entity(), kind, {latest.tick, tick}))
                latest = std::move(*event);
        }
        return latest.id;
    }

private:
    const Evidence& m_evidence;
    std::vector<Finding> m_findings;
    std::uint64_t m_judged = 0;
    std::set<std::string> m_judgedFields;
    std::map<std::tuple<MachineId, EntityId, std::string>, std::size_t> m_firsts;
};

/// "Till.c:52", for an event of a script's; empty for any other.
inline std::string placeOf(const Event& event)
{
    return event.values.find("line") ? event.values.text("file") + ':' + event.values.text("line") : "";
}

/// An input without which a check cannot say that all is well.
struct Need {
    enum Kind { OnServer, OnClient, Anywhere, Tuning, ReplicatedValue, EngineLines, Scripts };
    Kind kind;
    std::vector<std::string_view> names; ///< Of fields, their groups or kinds of event. Any one will do.
};

struct CheckInfo {
    std::string name;
    Severity severity;
    std::string summary;
    std::vector<EventKind> eventKinds;
    std::vector<Need> needs;
    std::vector<std::string> plots;
    std::function<std::unique_ptr<Check>(const Evidence&)> make;
    /// It compares a client's copy with another machine at the same time. So it is not shown a client whose clock
    /// cannot be right, nor one that has two copies.
    bool comparesMachines = false;
    /// The only kind of entity that it is shown; empty for all. Registering the kind sets it.
    std::string entityKind;
    /// It looks at what the engine does. In a run of scripts that is our own model, and no fault of the user's.
    bool judgesEngine = false;
    /// It learns from the server's own slice what to ask of clients, so every thread shows it that slice.
    bool followsServer = false;
};

template <typename Kind>
std::unique_ptr<Check> makeCheck(const Evidence& evidence)
{
    return std::make_unique<Kind>(evidence);
}

/// The built-in checks.
const std::vector<CheckInfo>& allChecks();

} // namespace walkerscope::analysis
