#pragma once

#include "inspector/analysis/questions/Statistics.h"
#include "inspector/model/Worker.h"

#include <QTimer>

namespace walkerscope::ui {

class Session;

/// Gives the views the values of expressions, and never keeps them waiting. What is quick it works out at once. For the
/// rest it answers with what it last had, and emits ready() when it has better; of many requests the newest wins.
class Expressions : public QObject {
    Q_OBJECT

public:
    struct Parsed {
        std::optional<analysis::Expression> expression;
        std::string mistake;
    };
    /// For a subject of the session's recording. In the other run it stands for the same names, at the aligned ticks.
    struct Question {
        std::string text;
        analysis::Subject subject;
        bool ofOtherRun = false;

        auto operator<=>(const Question&) const = default;
    };
    /// Each has its own latest answer.
    enum class Use { Plot, Card, Range, Peak, Value };

    explicit Expressions(const Session& session);
    Worker& worker() { return m_worker; }
    bool isBusy() const { return m_worker.isBusy() || m_start.isActive(); }

    /// Before the views hear of a change.
    void react(int aspects);

    /// Valid until the session changes, like the next.
    const Parsed& parse(const std::string& text, bool ofOtherRun = false);
    /// With reals in the summaries.
    const std::vector<Stretch>& stretches(const Question& question, Use use, TickRange ticks, Tick resolution);
    /// None while it is unknown, or not yet worked out.
    std::optional<analysis::Statistics> statistics(const Question& question, Use use, TickRange ticks);
    /// In row 0.
    analysis::Batch valueAt(const Question& question, Tick tick);
    /// With its unit; "–" if it is unknown.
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
        bool isFresh = false; ///< Its answer is for what is wanted, on the recording as it is now.
    };
    /// A question in the terms of its own recording.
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
    Tick m_edge = 0;
    std::array<std::size_t, 4> m_names{};
    std::map<std::pair<Question, Use>, Entry> m_entries;
    std::map<Question, Tick> m_remembered; ///< How far those that look back have looked.
    QTimer m_start;
    Worker m_worker;
};

} // namespace walkerscope::ui
