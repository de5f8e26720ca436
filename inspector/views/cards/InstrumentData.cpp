#include "inspector/views/cards/InstrumentData.h"

#include "inspector/model/MachineFolding.h"

namespace walkerscope::ui {

std::vector<MachineId> InstrumentData::machines(std::size_t most) const
{
    std::vector<MachineId> shown = foremostMachines(m_session, entity());
    if (shown.size() <= most)
        return shown;
    std::vector<MachineId> kept = shown;
    std::ranges::stable_sort(
        kept, {}, [this](MachineId machine) { return std::pair(machine != m_session.machine(), !isFaulty(machine)); });
    kept.resize(most);
    std::erase_if(shown, [&kept](MachineId machine) { return std::ranges::count(kept, machine) == 0; });
    return shown;
}

const State& InstrumentData::stateOn(MachineId machine) const
{
    static const State unknown;
    const State* state = entity() == noEntity ? nullptr : m_session.state(machine, entity(), m_when);
    return state ? *state : unknown;
}

bool InstrumentData::knowsGroup(const State& state, std::string_view group)
{
    return std::ranges::any_of(builtinFields(), [&](const BuiltinField& field) {
        return state.knows(field.info.id) && namesField(group, field.info.name);
    });
}

std::optional<Event> InstrumentData::lastOnServer(const EventKind& kind) const
{
    const auto server = recording().server();
    return server ? lastEvent(recording(), *server, entity(), kind, playhead()) : std::nullopt;
}

bool InstrumentData::hasEvents(const EventKind& kind) const
{
    return eventCountField(recording(), kind, entity()).has_value();
}

TickRange InstrumentData::historyOf(int seconds) const
{
    const TickRange all = recording().ticks();
    const Tick length = seconds * Tick{header().tickRate};
    const Tick page = std::max<Tick>(1, length / 3);
    const Tick last = std::min(all.last, std::max(all.first + length, (playhead() / page + 1) * page));
    return {std::max(all.first, last - length), last};
}

std::vector<Stretch> InstrumentData::stretchesOf(const Series& series, TickRange ticks, Tick resolution) const
{
    constexpr std::size_t mostKept = 256;
    if (m_stretches.size() >= mostKept)
        m_stretches.clear();
    const auto [kept, isNew] =
        m_stretches.try_emplace({series.machine, series.entity, series.field, ticks.first, ticks.last, resolution});
    if (isNew)
        kept->second = readHeldStretches(recording(), series, ticks, resolution);
    return kept->second;
}

QStringList InstrumentData::readoutAt(Tick tick, FieldId field) const
{
    const FieldInfo& info = recording().fields()[field];
    QStringList lines{m_session.timeOf(tick) + " · " + qs(info.name)};
    for (const MachineId machine : machines()) {
        if (const auto value = recording().valueAt(seriesOf(machine, field), tick))
            lines.append(m_session.nameOf(machine) + qformat(": {} {}", analysis::formatNumber(*value), info.unit));
    }
    return lines;
}

const analysis::Finding* InstrumentData::finding() const
{
    const auto& focused = m_session.focusedFinding();
    return focused && focused->entity == recording().entityName(entity()) ? &*focused : nullptr;
}

bool InstrumentData::isFaulty(MachineId machine) const
{
    return finding() && recording().findMachine(finding()->machine) == machine;
}

bool InstrumentData::isWrong(MachineId machine, FieldId field) const
{
    const auto& fault = m_session.fault();
    return fault && fault->isWrong(seriesOf(machine, field), playhead());
}

const char* InstrumentData::markOf(std::string_view key) const
{
    const TuningValue* value = header().tuningValue(key);
    return value && !value->given ? "*" : "";
}

QString InstrumentData::ageOf(Tick tick) const
{
    const Tick age = playhead() - tick;
    if (age < 0 || age >= 60 * Tick{header().tickRate})
        return "at " + m_session.timeOf(tick, 0);
    return age == 0 ? "now" : qformat("{:.1f} s ago", static_cast<double>(age) / header().tickRate);
}

std::string shortNumber(std::optional<double> number, int decimals)
{
    constexpr double mostInDigits = 1e7;
    if (!number)
        return "?";
    return std::isfinite(*number) && std::abs(*number) >= mostInDigits ? fmt::format("{:.2g}", *number)
                                                                       : analysis::formatNumber(*number, decimals);
}

} // namespace walkerscope::ui
