#include "inspector/model/Expressions.h"

#include "inspector/model/Session.h"
#include "protocol/model/Tolerances.h"

namespace walkerscope::ui {

Expressions::Answer Expressions::Task::answer(analysis::Evaluator& evaluator, Request request,
                                              const Progress& progress) const
{
    const TickRange ticks{request.ticks.first + shift, request.ticks.last + shift};
    Answer answer{request};
    if (request.resolution > 0 && expression.isNumber()) {
        answer.stretches = analysis::stretchesOf(evaluator, expression, subject, ticks, request.resolution, progress);
        for (Stretch& stretch : answer.stretches)
            stretch.ticks = {stretch.ticks.first - shift, stretch.ticks.last - shift};
    } else if (!expression.isNumber()) {
        evaluator.setProgress(progress);
        evaluator.evaluate(expression, subject, ticks.last);
        evaluator.setProgress({});
    } else if (const auto all =
                   analysis::statisticsOf(evaluator, expression, analysis::scopeOf(subject, ticks), progress);
               !all.empty()) {
        answer.statistics = all.front();
        answer.statistics->minTick -= shift;
        answer.statistics->maxTick -= shift;
    }
    return answer;
}

Expressions::Expressions(const Session& session) : m_session(session), m_worker(session.activity())
{
    m_start.setSingleShot(true);
    connect(&m_start, &QTimer::timeout, this, &Expressions::startWork);
}

void Expressions::react(int aspects)
{
    const Recording& recording = m_session.recording();
    const OtherRun& other = m_session.otherRun();
    const std::array<std::size_t, 4> names{m_session.headerNumber(), static_cast<std::size_t>(recording.revision()),
                                           recording.fields().size(),
                                           recording.machines().size() + recording.entities().size()};
    if ((aspects & Session::NewRecording) != 0 || names[0] != m_names[0] || names[1] != m_names[1] ||
        other.recording != m_other || other.shift != m_shift) {
        m_worker.cancel();
        m_runs = {};
        m_entries.clear();
        m_evaluatedUpTo.clear();
        m_other = other.recording;
        m_shift = other.shift;
    } else if ((aspects & Session::Growth) != 0 && m_runs[0].evaluator) {
        // A slower machine may only just have reported the ticks near the previous end of the recording.
        const Tick settled = m_lastTick - allowedLagOf(recording.header());
        if (names != m_names)
            m_runs[0].parsed.clear();
        m_runs[0].evaluator->source().forget();
        m_runs[0].evaluator->memory().forgetFrom(settled);
        for (auto& [question, tick] : m_evaluatedUpTo)
            tick = std::min(tick, settled);
        for (auto& [key, entry] : m_entries)
            entry.isFresh = entry.isFresh && entry.wanted.ticks.last < settled;
    }
    m_names = names;
    m_lastTick = recording.ticks().last;
}

Expressions::Run* Expressions::runOf(bool other)
{
    Run& run = m_runs[other ? 1 : 0];
    if (const Recording* recording = other ? m_other.get() : &m_session.recording(); recording && !run.evaluator)
        run.evaluator = std::make_unique<analysis::Evaluator>(*recording);
    return run.evaluator ? &run : nullptr;
}

const Expressions::Parsed& Expressions::parse(const std::string& text, bool ofOtherRun)
{
    static const Parsed none;
    Run* run = runOf(ofOtherRun);
    if (!run)
        return none;
    const auto [entry, isNew] = run->parsed.try_emplace(text);
    try {
        if (isNew)
            entry->second.expression = analysis::parseExpression(text, run->evaluator->recording());
    } catch (const analysis::ExpressionError& error) {
        entry->second.mistake = error.what();
    }
    return entry->second;
}

std::optional<Expressions::Task> Expressions::taskOf(const Question& question)
{
    const auto& expression = parse(question.text, question.ofOtherRun).expression;
    auto subject = question.ofOtherRun ? m_session.inOtherRun(question.subject) : question.subject;
    if (!expression || !subject || subject->machine < 0)
        return std::nullopt;
    if (!runOf(question.ofOtherRun)->evaluator->isFor(*expression, subject->entity))
        subject->entity = noEntity;
    return Task{*expression, *subject, question.ofOtherRun ? m_shift : 0};
}

bool Expressions::isQuick(const Question& question, TickRange ticks)
{
    constexpr Tick fewTicks = 4096;
    const auto& expression = parse(question.text, question.ofOtherRun).expression;
    if (ticks.intersected(m_session.recording().ticks()).length() > fewTicks)
        return false;
    if (!expression || !expression->looksBack())
        return true;
    const Tick start =
        runOf(question.ofOtherRun)->evaluator->recording().ticks().first - (question.ofOtherRun ? m_shift : 0);
    Tick& evaluatedUpTo = m_evaluatedUpTo.try_emplace(question, start).first->second;
    const Tick last = std::min(ticks.last, m_lastTick);
    if (last - evaluatedUpTo > fewTicks)
        return false;
    evaluatedUpTo = std::max(evaluatedUpTo, last);
    return true;
}

const Expressions::Entry& Expressions::ask(const Question& question, Use use, Request request)
{
    if (constexpr std::size_t most = 1000; m_entries.size() > most)
        std::erase_if(m_entries, [](const auto& entry) { return entry.second.isFresh; });
    Entry& entry = m_entries[{question, use}];
    const bool isNew = std::exchange(entry.wanted, request) != request;
    if (entry.isFresh && !isNew)
        return entry;
    entry.isFresh = isQuick(question, request.ticks);
    if (entry.isFresh) {
        const auto task = taskOf(question);
        entry.answer = task ? task->answer(*runOf(question.ofOtherRun)->evaluator, request, {}) : Answer{request};
    } else if (!m_worker.isBusy() || (isNew && use != Use::Card && use != Use::Value)) {
        // Growth and playback would restart the job all the time, so their requests wait until it has finished.
        m_start.start();
    }
    return entry;
}

void Expressions::startWork()
{
    struct Item {
        std::pair<Question, Use> key;
        Task task;
        Answer answer;
    };
    struct Work {
        std::array<std::unique_ptr<Recording>, 2> recordings;
        std::array<analysis::Memory, 2> memories;
        std::vector<Item> items;
    };
    const auto work = std::make_shared<Work>();
    for (auto& [key, entry] : m_entries) {
        auto task = entry.isFresh ? std::nullopt : taskOf(key.first);
        entry.isFresh = !task;
        if (!task)
            continue;
        if (const int run = key.first.ofOtherRun ? 1 : 0; !work->recordings[run]) {
            work->recordings[run] = m_runs[run].evaluator->recording().twin();
            work->memories[run] = m_runs[run].evaluator->memory();
        }
        work->items.push_back({key, std::move(*task), {entry.wanted}});
    }
    const auto take = [this, work, edge = m_lastTick] {
        const Tick settled = edge == m_lastTick ? maxTick : edge - allowedLagOf(m_session.header());
        work->memories[0].forgetFrom(settled);
        for (const int run : {0, 1}) {
            if (work->recordings[run])
                runOf(run == 1)->evaluator->memory().learn(std::move(work->memories[run]));
        }
        for (Item& item : work->items) {
            Entry& entry = m_entries[item.key];
            const Tick last = item.answer.request.ticks.last;
            m_evaluatedUpTo[item.key.first] =
                std::max(m_evaluatedUpTo[item.key.first], std::min({last, edge, settled}));
            if (entry.isFresh)
                continue;
            entry.isFresh = entry.wanted == item.answer.request && last < settled;
            entry.answer = std::move(item.answer);
        }
        emit ready();
    };
    m_worker.start(m_session.isGrowing() ? "" : "Measuring", [work, take](const Progress& progress) {
        const auto total = static_cast<double>(work->items.size());
        double done = 0;
        for (Item& item : work->items) {
            const int run = item.key.first.ofOtherRun ? 1 : 0;
            analysis::Evaluator evaluator(*work->recordings[run]);
            std::swap(evaluator.memory(), work->memories[run]);
            item.answer =
                item.task.answer(evaluator, item.answer.request, progress.part(done / total, (done + 1) / total));
            std::swap(evaluator.memory(), work->memories[run]);
            ++done;
        }
        return std::function<void()>(take);
    });
}

const std::vector<Stretch>& Expressions::stretches(const Question& question, Use use, TickRange ticks, Tick resolution)
{
    return ask(question, use, {ticks, resolution}).answer.stretches;
}

std::optional<analysis::Statistics> Expressions::statistics(const Question& question, Use use, TickRange ticks)
{
    const Answer& answer = ask(question, use, {ticks}).answer;
    return answer.request.ticks == ticks && answer.statistics && answer.statistics->ticks > 0 ? answer.statistics
                                                                                              : std::nullopt;
}

analysis::Batch Expressions::valueAt(const Question& question, Tick tick)
{
    if (!isQuick(question, {tick, tick})) {
        ask(question, Use::Value, {{tick, tick}});
        return {};
    }
    const auto task = taskOf(question);
    return task ? runOf(question.ofOtherRun)->evaluator->evaluate(task->expression, task->subject, tick + task->shift)
                : analysis::Batch();
}

QString Expressions::textAt(const Question& question, Tick tick)
{
    const analysis::Batch batch = valueAt(question, tick);
    const auto& expression = parse(question.text, question.ofOtherRun).expression;
    return (batch.known | batch.textRows) == 0 || !expression
               ? "–"
               : qs(analysis::formatRow(batch, *expression, 0) + ' ' + expression->unit).trimmed();
}

} // namespace walkerscope::ui
