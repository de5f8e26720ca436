#include "inspector/analysis/checks/Fault.h"

#include "inspector/analysis/questions/Causes.h"

namespace walkerscope::analysis {
namespace {

/// A difference that begins later than this after a finding may have another cause.
constexpr Tick faultSeconds = 5;
/// A replay stays short, so an older cause is left out of it.
constexpr Tick mostLeadSeconds = 4;
/// A difference is plain once it has reached this share of its greatest size.
constexpr double plainShare = 0.9;

std::vector<std::string> markedFieldsOf(const Finding& finding, const Explanation& explanation)
{
    if (explanation.marks == Explanation::Nothing)
        return {};
    if (explanation.fields.empty())
        return finding.fields;
    std::vector<std::string> names;
    for (const std::string& marked : explanation.fields) {
        names.push_back(marked);
        std::ranges::copy_if(finding.fields, std::back_inserter(names),
                             [&marked](const std::string& name) { return name != marked && namesField(marked, name); });
    }
    return names;
}

} // namespace

Fault::Fault(const Recording& recording, const Finding& finding)
    : m_recording(recording), m_marks(explanationOf(finding.check).marks),
      m_ticks{finding.tick, finding.tick + faultSeconds * recording.header().tickRate}, m_causeTick(finding.tick)
{
    if (const auto event = recording.event(finding.event))
        m_causeTick = std::min(m_causeTick, causesOf(recording, *event).events.front().tick);
    const auto machine = recording.findMachine(finding.machine);
    const EntityInfo* entity = recording.findEntity(finding.entity);
    for (const std::string& name : markedFieldsOf(finding, explanationOf(finding.check))) {
        const FieldInfo* field = recording.fields().find(name);
        if (!field || !machine)
            continue;
        const EntityId subject = entity && field->scope == FieldScope::Entity ? entity->id : noEntity;
        m_series.push_back({*machine, subject, recording.fieldFor(subject, *field).id});
    }
}

double Fault::distanceAt(const Series& series, Tick tick) const
{
    const auto server = m_recording.server();
    const auto own = m_recording.valueAt(series, tick);
    const auto right = server ? m_recording.valueAt({*server, series.entity, series.field}, tick) : std::nullopt;
    if (!own || !right || identical(*own, *right))
        return 0;
    const FieldType type = typeOf(*own);
    if ((type != FieldType::Single && type != FieldType::Real) || type != typeOf(*right))
        return 1;
    const double distance = std::abs(toAxis(bitsOf(*own), type) - toAxis(bitsOf(*right), type));
    return std::isfinite(distance) ? distance : 1;
}

bool Fault::isWrong(const Series& series, Tick tick) const
{
    const auto isSame = [&series](const Series& marked) {
        return marked.machine == series.machine && marked.entity == series.entity && marked.field == series.field;
    };
    if (!m_ticks.contains(tick) || std::ranges::none_of(m_series, isSame))
        return false;
    if (m_marks == Explanation::Differences)
        return distanceAt(series, tick) > 0;
    const auto now = m_recording.valueAt(series, tick);
    const auto then = m_recording.valueAt(series, m_ticks.first);
    return now && then && identical(*now, *then);
}

const FieldInfo* Fault::firstWrongField() const
{
    for (Tick tick = m_ticks.first; tick <= std::min(m_ticks.last, m_recording.ticks().last); ++tick) {
        for (const Series& series : m_series) {
            if (isWrong(series, tick))
                return &m_recording.fields()[series.field];
        }
    }
    return nullptr;
}

Tick Fault::plainAt(const Series& series) const
{
    std::vector<double> distances;
    for (Tick tick = m_ticks.first; tick <= std::min(m_ticks.last, m_recording.ticks().last); ++tick)
        distances.push_back(distanceAt(series, tick));
    if (distances.empty())
        return m_ticks.first;
    const double plain = plainShare * std::ranges::max(distances);
    const auto first = std::ranges::find_if(distances, [plain](double distance) { return distance >= plain; });
    return m_ticks.first + (first - distances.begin());
}

TickRange Fault::replayTicks() const
{
    const Tick second = m_recording.header().tickRate;
    Tick plain = m_ticks.first;
    if (m_marks == Explanation::Differences) {
        for (const Series& series : m_series)
            plain = std::max(plain, plainAt(series));
    }
    const Tick cause = std::max(m_causeTick, m_ticks.first - mostLeadSeconds * second);
    return TickRange{cause - second / 2, plain + second}.intersected(m_recording.ticks());
}

} // namespace walkerscope::analysis
