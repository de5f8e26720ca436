#pragma once

#include "recordings/import/clocks/Marks.h"

#include <functional>

namespace walkerscope::logs {

/// By how many milliseconds a client's time for a mark is later than the server's, over the client's time.
struct DelayLine {
    std::int64_t start = 0; ///< A time of the client's.
    double delay = 0;       ///< At `start`.
    double rate = 0;        ///< What the delay gains in each millisecond.

    double at(std::int64_t time) const { return delay + rate * static_cast<double>(time - start); }
};

/// The marks that a client shares with a server, and what they say of the delay between the two.
class Clues {
public:
    /// A client's mark, with its delay after each of the server's marks that it may be.
    struct Clue {
        Mark mark;
        float weight = 1; ///< Less for a mark that repeats.
        std::vector<std::int64_t> delays;
        double samplingError = 0; ///< How far the two logs' sampling may put its delays off.
    };
    /// A flag for each clue.
    using Set = std::vector<bool>;

    Clues(const MarkSample& client, const MarkSample& server);

    const std::vector<Clue>& all() const { return m_clues; } ///< By time.
    /// Returns how many milliseconds two delays may differ from their middle, and still agree.
    double tolerance() const { return m_tolerance; }
    /// Returns how much of the tolerance is due to slow sampling.
    double samplingError() const;

    Set where(const std::function<bool(std::size_t index)>& holds) const;
    /// Returns the clues with a delay from `least` to `most` above the line.
    Set within(const DelayLine& line, double least, double most) const;
    Set explainedBy(const DelayLine& line) const { return within(line, -m_tolerance, m_tolerance); }
    /// Also returns the clues that only their own slow sampling may have put off the line.
    Set mayBeExplainedBy(const DelayLine& line) const;
    /// Returns the weight of the clues. Those of one moment count once, since a join or the end of a stall brings many.
    double scoreOf(const Set& set) const;
    TimeRange timesOf(const Set& set) const;

    /// Takes a delay's distance above a line, and says whether to consider it.
    using Filter = std::function<bool(double above)>;
    /// Returns the parallel to the line that most of the clues agree on; none if the filter leaves no delay.
    std::optional<DelayLine> bestParallel(const DelayLine& line, const Set& among, const Filter& filter = {}) const;
    /// Returns the line that most clues agree on, with any drift that clocks can have. There must be a clue.
    DelayLine bestLine() const;
    /// Returns the sorted distances above the line of the delays that it explains.
    std::vector<double> residualsOf(const DelayLine& line, const Set& among) const;

private:
    static bool isWithin(const Clue& clue, const DelayLine& line, double least, double most);
    /// Returns the line that runs through two rare clues and fits the others best; none if there is none.
    std::optional<DelayLine> bestSlopedLine() const;
    /// Returns the line with its rate fitted to the clues that it explains.
    DelayLine withFittedRate(DelayLine line) const;

    std::vector<Clue> m_clues;
    std::vector<float> m_shares; ///< Each clue's weight, divided by the number of clues of its moment.
    double m_tolerance = 0;
};

/// Returns the delay of the quicker marks among sorted residuals. It is not the least, which may be a prediction's.
double quickDelayOf(const std::vector<double>& residuals);

} // namespace walkerscope::logs
