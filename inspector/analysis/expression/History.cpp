// The functions that depend on all earlier ticks. Each reads a tick once, and stores only the changes.

#include "inspector/analysis/evidence/Evidence.h"
#include "inspector/analysis/expression/Evaluator.h"
#include "protocol/base/Text.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Queries.h"

#include <algorithm>

namespace walkerscope::analysis {

namespace {

constexpr std::int64_t unknownFlag = -1;

/// Returns the index of the run that contains the tick; -1 before the first run.
std::ptrdiff_t runAt(const Memory::History& history, Tick tick)
{
    return std::ranges::upper_bound(history.runs, tick, {}, &Memory::Run::first) - history.runs.begin() - 1;
}

std::vector<Value> partsOfValue(const Event& event, const std::string& name, Type type)
{
    std::vector<Value> parts;
    for (const char* axis : type == Type::Vector ? std::vector{".x", ".y", ".z"} : std::vector{""}) {
        const Value* value = event.values.find(name + axis);
        if (!value)
            return {};
        // A float keeps its shortest digits, so that it equals the number that it prints as.
        const auto digits = typeOf(*value) == FieldType::Single ? parseNumber<double>(toText(*value)) : std::nullopt;
        parts.push_back(digits ? Value(*digits) : *value);
    }
    return parts;
}

} // namespace

void Memory::forgetFrom(Tick tick)
{
    for (auto& [key, history] : histories) {
        history.runs.resize(runAt(history, tick - 1) + 1);
        history.values.resize(std::min(history.values.size(), history.runs.size()));
        history.next = std::min(history.next, std::max<Tick>(tick, 0));
    }
}

void Memory::learn(Memory other)
{
    for (auto& [key, history] : other.histories) {
        if (History& own = histories[key]; history.next > own.next)
            own = std::move(history);
    }
}

const Memory::History& Evaluator::historyOfTruth(const Expression& condition, Subject subject, Tick upTo)
{
    Memory::History& history = m_memory.histories[{subject, "if " + condition.text}];
    TickRange range{history.next, upTo};
    if (const EntityInfo* entity = m_recording.entity(subject.entity); entity && usesEntity(condition, entity->id))
        range.first = std::max(range.first, entity->ticks.first);
    const auto note = [&history](Tick tick, std::int64_t flag) {
        if ((history.runs.empty() ? unknownFlag : history.runs.back().value) != flag)
            history.runs.push_back({tick, flag});
    };
    const auto learn = [&](Ticks ticks, Tick until) {
        Batch batch = valuesOf(condition, subject, ticks);
        batch.known &= m_source.present({subject.machine, noEntity}, ticks);
        if (ticks.front() > history.next)
            note(history.next, unknownFlag);
        for (int row = 0; row < std::ssize(ticks); ++row)
            note(ticks[row], hasRow(batch.known, row) ? batch.integer(row) : unknownFlag);
        history.next = until + 1;
    };
    if (range.empty())
        return history;
    m_recording.walk(subject.machine, {.ticks = fromFrameBefore(m_recording, subject.machine, range),
                                       .visit = [&](const Recording::ChunkPtr& chunk) {
                                           m_progress.report(chunk->ticks().front(), m_recording.ticks());
                                           m_source.offer(subject.machine, chunk);
                                           forEachTickOf(m_recording, subject.machine, *chunk, range, learn);
                                           return true;
                                       }});
    if (history.next <= upTo)
        note(std::exchange(history.next, upTo + 1), unknownFlag);
    return history;
}

Batch Evaluator::duration(const Expression& expression, Subject subject, Ticks ticks)
{
    const Memory::History& history = historyOfTruth(expression.parts[0], subject, ticks.back());
    const Tick needed = expression.op == Op::Held ? ticksIn(expression.parts[1]) : 0;
    Batch batch;
    for (int row = 0; row < std::ssize(ticks); ++row) {
        const std::ptrdiff_t run = runAt(history, ticks[row]);
        if (run < 0 || history.runs[run].value == unknownFlag)
            continue;
        const bool holds = history.runs[run].value == 1;
        const Tick length = ticks[row] - history.runs[run].first;
        const bool startIsKnown = run > 0 && history.runs[run - 1].value != unknownFlag;
        if (expression.op == Op::Held && (!holds || length >= needed || startIsKnown))
            batch.set(row, holds && length >= needed, Type::Flag);
        if (expression.op == Op::Since && (holds || startIsKnown))
            batch.set(row, holds ? 0.0 : static_cast<double>(length + 1) / m_recording.header().tickRate, Type::Real);
    }
    return batch;
}

const Memory::History& Evaluator::historyOfEvents(const Expression& expression, Subject subject, Tick upTo)
{
    Memory::History& history = m_memory.histories[{subject, expression.text}];
    // A clip keeps only some of the events from before its start.
    const TickRange range{std::max(history.next, m_recording.ticks().first), upTo};
    if (range.empty())
        return history;
    forEachEventOfKind(m_recording, subject.machine, subject.entity, EventKind::named(expression.name), range,
                       Direction::Forward, [&](const Event& event) {
                           history.runs.push_back({event.tick, std::ssize(history.runs) + 1});
                           if (expression.op == Op::Last)
                               history.values.push_back(
                                   partsOfValue(event, toText(expression.parts[1].constant), expression.type));
                           return true;
                       });
    history.next = upTo + 1;
    return history;
}

Batch Evaluator::pastEvents(const Expression& expression, Subject subject, Ticks ticks)
{
    if (const FieldInfo* column = columnOf(expression, subject.entity); column && column->scope == FieldScope::Machine)
        subject.entity = noEntity;
    const Memory::History& history = historyOfEvents(expression, subject, ticks.back());
    const bool countsFromTheStart = !isClip(m_recording);
    Batch batch;
    for (const int row : Rows(event(expression, subject, ticks).known)) {
        const std::ptrdiff_t run = runAt(history, ticks[row]);
        if (expression.op == Op::Count) {
            if (countsFromTheStart && !hasLoss(m_recording, subject.machine, {0, ticks[row]}))
                batch.set(row, std::int64_t{run + 1}, Type::Integer);
        } else if (run >= 0 && !m_recording.hasGap(subject.machine, {history.runs[run].first, ticks[row]})) {
            int axis = 0;
            for (const Value& part : history.values[run])
                batch.set(row, part, expression.type, axis++);
        }
    }
    return batch;
}

} // namespace walkerscope::analysis
