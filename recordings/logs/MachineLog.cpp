#include "recordings/logs/MachineLog.h"

namespace walkerscope::logs {

MachineLog::MachineLog(const std::string& name, const WatchTypes& types) : m_name(name), m_types(types) {}

void MachineLog::add(Tick tick, Entry entry)
{
    m_waiting.emplace(tick, std::move(entry));
}

void MachineLog::forgetTicks()
{
    m_lastTick = -1;
    m_gapDue = false;
}

State MachineLog::Held::state() const
{
    State state = walker.state;
    for (const auto& [name, value] : watches)
        state.watches().add(name, value);
    return state;
}

LoggedFrame MachineLog::takeFrame()
{
    LoggedFrame logged{{m_name, nextTick(), m_name == serverName ? Role::Server : Role::Client}};
    Frame& frame = logged.frame;
    for (; !m_waiting.empty() && nextTick() == frame.tick; m_waiting.erase(m_waiting.begin())) {
        logged.source = m_waiting.begin()->second.source;
        apply(m_waiting.begin()->second, frame);
    }
    // A gap is made of ticks without a frame, so one between neighbours waits for the next such ticks.
    if (m_gapDue && m_lastTick >= 0 && m_lastTick + 1 < frame.tick) {
        logged.gapBefore = {m_lastTick + 1, frame.tick - 1};
        m_gapDue = false;
    }
    m_lastTick = frame.tick;

    for (const auto& [id, held] : m_held) {
        if (id == noWalker)
            frame.state = held.state();
        else if (held.present)
            frame.walkers.push_back({id, held.walker.name, held.walker.team, held.state()});
    }
    return logged;
}

void MachineLog::apply(Entry& entry, Frame& frame)
{
    m_gapDue = m_gapDue || entry.afterLoss;
    if (entry.afterStart)
        m_held.clear();
    const auto [place, isNew] = m_held.try_emplace(entry.walker);
    Held& held = place->second;
    const std::string& kind = entry.record.kind;
    if (entry.walker != noWalker && kind == "stream.out")
        held = {.present = false};
    else if (kind.empty() || (entry.walker != noWalker && (isNew || kind == "stream.in")))
        hold(held, entry);
    if (entry.event)
        frame.events.push_back(std::move(*entry.event));
}

void MachineLog::hold(Held& held, const Entry& entry)
{
    const LogRecord& record = entry.record;
    for (const auto& [field, bits, text] : record.fields) {
        State& state = (field->info.scope == FieldScope::Machine ? m_held[noWalker] : held).walker.state;
        if (field->info.type == FieldType::Text)
            state.set(TextField{field->info.id, field->layout.textSlot}, text);
        else
            state.setBits(field->info.id, bits);
    }
    for (const Literal& watch : record.watches) {
        held.watches[watch.name] = m_types.valueOf(watch);
        if (watch.name == "team")
            held.walker.team = watch.text;
    }
    if (entry.walker == noWalker)
        return;
    held.present = true;
    held.walker.name = record.walker;
    held.watches["log.file"] = entry.label;
    held.watches["log.line"] = record.line;
}

} // namespace walkerscope::logs
