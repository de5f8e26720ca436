// Compares the evaluator with a simple one that reads single ticks, on random expressions over random recordings.

#include "inspector/analysis/questions/Search.h"
#include "recordings/store/Writer.h"
#include "tests/support/Main.h"
#include "tests/support/TestRun.h"

#include <QTest>

#include <cmath>
#include <random>

namespace walkerscope::test::randomExpressionsTest {

namespace {

constexpr Tick tickCount = 260;
constexpr int rate = 10;

/// Numbers are small and whole or halves, so a double is exact for all but quotients.
using Cell = std::optional<double>;

struct Row {
    bool present = false;
    Cell whole;
    Cell real;
    bool hit = false;
};

struct World {
    std::array<std::map<Tick, Row>, 2> frames;
    TickRange gap; ///< The ticks that the client lost.
    std::unique_ptr<Recording> recording;

    explicit World(std::mt19937& random) : gap{static_cast<Tick>(40 + random() % 100), 0}
    {
        gap.last = gap.first + static_cast<Tick>(random() % 9);
        Bytes bytes;
        Writer writer(sinkInto(bytes), {.tickRate = rate, .producer = "a game"});
        std::array<Row, 2> rows{Row{true, 1, 0.5}, Row{true, 1, 0.5}};
        std::uint64_t counter = 0;
        for (Tick tick = 0; tick < tickCount; ++tick) {
            if (tick == gap.first)
                writer.addGap("c1", Role::Client, {gap});
            for (const int machine : {0, 1}) {
                const bool isEdge = tick == 0 || tick == tickCount - 1;
                if (machine == 1 && !isEdge && (random() % 3 == 0 || gap.contains(tick)))
                    continue;
                Row& row = rows[machine];
                row.present = isEdge || row.present != (random() % (row.present ? 90 : 6) == 0);
                if (random() % 6 == 0)
                    row.whole = random() % 9 == 0 ? Cell() : static_cast<double>(random() % 7) - 2;
                if (random() % 3 == 0)
                    row.real = static_cast<double>(random() % 13) / 2 - 2;
                row.hit = row.present && (tick == 0 || random() % 12 == 0);
                frames[machine][tick] = row;
                writer.add(frameOf(machine, tick, row, counter));
            }
        }
        writer.finish();
        recording = std::make_unique<Recording>(storageOf(std::move(bytes)), "world");
    }

    static Frame frameOf(int machine, Tick tick, const Row& row, std::uint64_t& counter)
    {
        Frame frame{machine == 0 ? "server" : "c1", tick, machine == 0 ? Role::Server : Role::Client};
        if (!row.present)
            return frame;
        Values& watches = frame.entities.emplace_back(Entity{1, "a"}).state.watches();
        if (row.whole)
            watches.add("n", static_cast<int>(*row.whole));
        watches.add("x", *row.real);
        if (row.hit)
            frame.events.push_back({{frame.machine, ++counter}, tick, "hit", 1});
        return frame;
    }

    bool crossesGap(int machine, TickRange ticks) const { return machine == 1 && gap.overlaps(ticks); }
    /// Returns the tick of the frame whose values apply.
    std::optional<Tick> frameAt(int machine, Tick tick) const
    {
        if (tick < 0)
            return std::nullopt;
        const Tick own = std::prev(frames[machine].upper_bound(tick))->first;
        return crossesGap(machine, {own, tick}) ? std::nullopt : std::optional(own);
    }
    const Row* rowAt(int machine, Tick tick) const
    {
        const auto own = frameAt(machine, tick);
        return own && frames[machine].at(*own).present ? &frames[machine].at(*own) : nullptr;
    }
};

/// An expression's text, and its values on both machines at every tick.
struct Plain {
    std::string text;
    std::array<std::vector<Cell>, 2> cells;
};

class Maker {
public:
    Maker(const World& world, std::mt19937& random) : m_world(world), m_random(random) {}

    Plain number(int depth)
    {
        const auto pick = depth == 0 ? m_random() % 4 : 4 + m_random() % 12;
        if (pick < 4)
            return leaf(pick);
        if (pick == 4)
            return since(flag(depth - 1));
        const Plain a = number(depth - 1);
        if (pick < 9)
            return elsewhere(a, pick - 5);
        if (pick == 9)
            return table("abs(" + a.text + ')',
                         [&](int m, Tick t) { return a.cells[m][t] ? Cell(std::abs(*a.cells[m][t])) : Cell(); });
        const Plain b = number(depth - 1);
        switch (pick) {
        case 10: return both('(' + a.text + " + " + b.text + ')', a, b, std::plus());
        case 11: return both('(' + a.text + " - " + b.text + ')', a, b, std::minus());
        case 12: return both('(' + a.text + " * " + b.text + ')', a, b, std::multiplies());
        case 13:
            return both('(' + a.text + " / " + b.text + ')', a, b,
                        [](double x, double y) { return y == 0 ? Cell() : x / y; });
        case 14:
            return both('(' + a.text + " % " + b.text + ')', a, b,
                        [](double x, double y) { return y == 0 ? Cell() : std::fmod(x, y); });
        default:
            return both("max(" + a.text + ", " + b.text + ')', a, b, [](double x, double y) { return std::max(x, y); });
        }
    }

    Plain flag(int depth)
    {
        const auto pick = depth <= 0 ? m_random() % 3 : m_random() % 9;
        if (pick == 0) {
            return table("event(\"hit\")", [&](int m, Tick t) {
                const Row* row = m_world.rowAt(m, t);
                return row ? Cell(row->hit && m_world.frameAt(m, t) == t) : Cell();
            });
        }
        if (pick < 3) {
            const Plain a = number(std::max(depth - 1, 0));
            const Plain b = number(0);
            return pick == 1 ? both('(' + a.text + " < " + b.text + ')', a, b, std::less())
                             : both('(' + a.text + " == " + b.text + ')', a, b, std::equal_to());
        }
        const Plain a = flag(depth - 1);
        if (pick == 3)
            return table("(not " + a.text + ')',
                         [&](int m, Tick t) { return a.cells[m][t] ? Cell(1 - *a.cells[m][t]) : Cell(); });
        if (pick == 4)
            return held(a, static_cast<Tick>(m_random() % 6));
        if (pick == 5)
            return table("known(" + a.text + ')', [&](int m, Tick t) { return Cell(a.cells[m][t].has_value()); });
        if (pick == 6)
            return elsewhere(a, 0);
        const Plain b = flag(depth - 1);
        const double decides = pick == 7 ? 0 : 1;
        return table('(' + a.text + (pick == 7 ? " and " : " or ") + b.text + ')', [&](int m, Tick t) {
            return a.cells[m][t] == decides || b.cells[m][t] == decides ? Cell(decides)
                   : a.cells[m][t] && b.cells[m][t]                     ? Cell(1 - decides)
                                                                        : Cell();
        });
    }

private:
    static Plain table(std::string text, const std::function<Cell(int, Tick)>& cellAt)
    {
        Plain plain{std::move(text)};
        for (const int machine : {0, 1}) {
            for (Tick tick = 0; tick < tickCount; ++tick)
                plain.cells[machine].push_back(cellAt(machine, tick));
        }
        return plain;
    }
    static Plain both(std::string text, const Plain& a, const Plain& b, const std::function<Cell(double, double)>& join)
    {
        return table(std::move(text), [&](int m, Tick t) {
            return a.cells[m][t] && b.cells[m][t] ? join(*a.cells[m][t], *b.cells[m][t]) : Cell();
        });
    }

    Plain leaf(std::uint64_t pick)
    {
        const auto constant = static_cast<int>(m_random() % 4);
        return table(std::array<std::string, 4>{"n", "x", std::to_string(constant), "count(\"hit\")"}[pick],
                     [&](int m, Tick t) -> Cell {
                         const Row* row = m_world.rowAt(m, t);
                         if (pick == 2 || !row)
                             return pick == 2 ? Cell(constant) : Cell();
                         if (pick < 2)
                             return pick == 0 ? row->whole : row->real;
                         const auto count = std::count_if(m_world.frames[m].begin(), m_world.frames[m].upper_bound(t),
                                                          [](const auto& at) { return at.second.hit; });
                         return m_world.crossesGap(m, {0, t}) ? Cell() : static_cast<double>(count);
                     });
    }

    Plain elsewhere(const Plain& a, std::uint64_t pick)
    {
        const int other = static_cast<int>(m_random() % 2);
        if (pick == 0)
            return table('(' + a.text + (other == 0 ? " on server)" : " on c1)"),
                         [&](int, Tick t) { return m_world.frameAt(other, t) ? a.cells[other][t] : Cell(); });
        if (pick == 1)
            return table("ago(" + a.text + ", 0.7)", [&](int m, Tick t) {
                return t < 7 || m_world.crossesGap(m, {t - 7, t}) ? Cell() : a.cells[m][t - 7];
            });
        return table((pick == 2 ? "previous(" : "delta(") + a.text + ')', [&](int m, Tick t) {
            const auto own = m_world.frameAt(m, t);
            const auto before = own ? m_world.frameAt(m, *own - 1) : std::nullopt;
            const Cell old = before ? a.cells[m][*before] : Cell();
            return pick == 2 || !old ? old : a.cells[m][*own] ? Cell(*a.cells[m][*own] - *old) : Cell();
        });
    }

    Cell seen(const Plain& a, int machine, Tick tick) const
    {
        return m_world.frameAt(machine, tick) ? a.cells[machine][tick] : Cell();
    }

    Plain held(const Plain& a, Tick ticks) const
    {
        return table("held(" + a.text + ", 0." + std::to_string(ticks) + ')', [&](int m, Tick t) {
            for (Tick at = t; at >= t - ticks; --at) {
                if (seen(a, m, at) != 1)
                    return seen(a, m, at);
            }
            return Cell(1);
        });
    }
    Plain since(const Plain& a) const
    {
        return table("since(" + a.text + ')', [&](int m, Tick t) {
            Tick at = t;
            while (seen(a, m, at) == 0)
                --at;
            return seen(a, m, at) ? Cell(static_cast<double>(t - at) / rate) : Cell();
        });
    }

    const World& m_world;
    std::mt19937& m_random;
};

} // namespace

class RandomExpressionsTest : public QObject {
    Q_OBJECT

private slots:
    void columnsGiveWhatSingleTicksDo()
    {
        using namespace analysis;
        int known = 0;
        for (unsigned seed = 1; seed <= 600; ++seed) {
            std::mt19937 random(seed);
            const World world(random);
            Maker maker(world, random);
            const int depth = 1 + static_cast<int>(seed / 2 % 4);
            const Plain plain = seed % 2 == 0 ? maker.flag(depth) : maker.number(depth);
            const Expression expression = parseExpression(plain.text, *world.recording);
            Evaluator evaluator(*world.recording);
            const EntityId entity = evaluator.isFor(expression, 1) ? 1 : noEntity;
            const SearchScope scope = SearchScope::everything(*world.recording);
            std::array<std::vector<Cell>, 2> cells{std::vector<Cell>(tickCount), std::vector<Cell>(tickCount)};
            scan(evaluator, expression, scope.scopeFor(expression, evaluator),
                 [&](const Stride& stride, const Batch& batch) {
                     for (const int row : Rows(batch.known)) {
                         for (Tick tick = stride.spanOf(row).first; tick <= stride.spanOf(row).last; ++tick)
                             cells[stride.subject.machine][tick] = expression.type == Type::Real
                                                                       ? batch.real(row)
                                                                       : static_cast<double>(batch.integer(row));
                     }
                 });
            const auto matches =
                seed % 2 == 0 ? findMatches(*world.recording, expression, scope) : std::vector<Match>();
            for (const int machine : {0, 1}) {
                for (Tick tick = 0; tick < tickCount; ++tick) {
                    const bool isThere = entity == noEntity ? world.frameAt(machine, tick).has_value()
                                                            : world.rowAt(machine, tick) != nullptr;
                    const Cell wanted = isThere ? plain.cells[machine][tick] : Cell();
                    const bool isFound = std::ranges::any_of(matches, [&](const Match& match) {
                        return match.machine == machine && match.ticks.contains(tick);
                    });
                    if (cells[machine][tick] != wanted || (seed % 2 == 0 && isFound != (wanted == 1)))
                        QFAIL(qPrintable(QString("seed %1, machine %2, tick %3: %4 is %5, not %6")
                                             .arg(seed)
                                             .arg(machine)
                                             .arg(tick)
                                             .arg(text(plain.text))
                                             .arg(cells[machine][tick].value_or(NAN))
                                             .arg(wanted.value_or(NAN))));
                    known += wanted ? 1 : 0;
                }
            }
        }
        QCOMPARE_GT(known, 600 * tickCount);
    }
};

WALKERSCOPE_TEST(RandomExpressionsTest)

} // namespace walkerscope::test::randomExpressionsTest

#include "RandomExpressionsTest.moc"
