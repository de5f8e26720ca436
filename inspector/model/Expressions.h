#pragma once

#include "inspector/analysis/questions/Statistics.h"
#include "inspector/model/jobs/Worker.h"

#include <QTimer>

namespace walkerscope::ui {

class Session;

/// Evaluates expressions for the views without blocking them. Cheap requests are computed at once. An expensive one
/// returns the previous result and runs in the background; ready() is emitted when it is done. The newest request wins.
class Expressions : public QObject {
    Q_OBJECT

public:
    struct Parsed {
        std::optional<analysis::Expression> expression;
        std::string mistake;
    };
    /// An expression to evaluate for a subject of the session's recording. With `ofOtherRun`, it uses the machine and
    /// entity of the same names in the other run, at the aligned ticks.
    struct Question {
        std::string text;
        analysis::Subject subject;
        bool ofOtherRun = false;

        auto operator<=>(const Question&) const = default;
    };
    /// What a result is for. Each use caches its own latest result.
    enum class Use { Plot, Card, Range, Peak, Value };

    explicit Expressions(const Session& session);
    bool isBusy() const { return m_worker.isBusy() || m_start.isActive(); }

    /// Drops outdated results. The session calls it before it notifies the views of a change.
    void react(int aspects);

    /// Parses the text, with caching. The result is valid until the session changes.
    const Parsed& parse(const std::string& text, bool ofOtherRun = false);
    /// Returns the expression's values over the ticks, as summaries of Real values. Valid until the session changes.
    const std::vector<Stretch>& stretches(const Question& question, Use use, TickRange ticks, Tick resolution);
    /// Returns the statistics over the ticks; nullopt if the values are unknown or not computed yet.
    std::optional<analysis::Statistics> statistics(const Question& question, Use use, TickRange ticks);
    /// Returns the value at the tick, in row 0 of the batch.
    analysis::Batch valueAt(const Question& question, Tick tick);
    /// Formats the value at the tick with its unit; "–" if it is unknown.
    QString textAt(const Question& question, Tick tick);

signals:
    void ready();

private:
    struct Request {
        TickRange ticks;
        Tick resolution = 0; ///< 0 for statistics.

        bool operator==(const Request&) const = default;
    };
    struct Answer {
        Request request;
        std::vector<Stretch> stretches;
        std::optional<analysis::Statistics> statistics;
    };
    struct Entry {
        Request wanted;
        Answer answer;
        bool isFresh = false; ///< Whether `answer` matches `wanted` and the current contents of the recording.
    };
    /// A Question resolved to the ids and ticks of the recording that it is evaluated on.
    struct Task {
        analysis::Expression expression;
        analysis::Subject subject;
        Tick shift = 0;

        Answer answer(analysis::Evaluator& evaluator, Request request, const Progress& progress) const;
    };
    struct Run {
        std::unique_ptr<analysis::Evaluator> evaluator;
        std::map<std::string, Parsed> parsed;
    };

    Run* runOf(bool other);
    std::optional<Task> taskOf(const Question& question);
    bool isQuick(const Question& question, TickRange ticks);
    const Entry& ask(const Question& question, Use use, Request request);
    void startWork();

    const Session& m_session;
    std::array<Run, 2> m_runs;
    std::shared_ptr<const Recording> m_other;
    Tick m_shift = 0;
    Tick m_lastTick = 0;
    std::array<std::size_t, 4> m_names{};
    std::map<std::pair<Question, Use>, Entry> m_entries;
    /// For each expression that reads earlier ticks, the last tick that it has been evaluated up to.
    std::map<Question, Tick> m_evaluatedUpTo;
    QTimer m_start;
    Worker m_worker;
};

} // namespace walkerscope::ui
