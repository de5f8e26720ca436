// Each machine may log its own clock. WALKERSCOPE_SEEDS=FIRST-LAST runs the property test on other seeds.

#include "recordings/import/LogImport.h"
#include "recordings/import/LogSource.h"
#include "recordings/store/Queries.h"
#include "sim/engine/Random.h"
#include "tests/recordings/import/LogCase.h"
#include "tests/support/Main.h"

#include <QTest>
#include <fmt/format.h>

namespace walkerscope::test::alignedClocksTest {
namespace {

constexpr std::int64_t unixTime = 1'798'899'533'000;

/// A match whose bodies wander and whose values change at random times. All times are true milliseconds.
class Match {
public:
    struct Machine {
        std::string name = "server";
        std::int64_t joins = 0;
        std::int64_t clockAtZero = 0;
        double drift = 0;
        std::int64_t latency = 0;
        std::int64_t jitter = 0;
        TickRange stall{};
        std::int64_t reliableDelay = 0; ///< How much later values arrive than positions.
        bool predicts = false;
    };

    explicit Match(sim::Random& random)
        : length(random.integer(20'000, 40'000)), m_random(random),
          m_period(std::array{50, 100, 200}[random.integer(0, 2)]), m_hasBodies(random.chance(0.75)),
          m_hasValues(!m_hasBodies || random.chance(0.75))
    {
        for (std::int64_t count = random.integer(2, 3); count > 0; --count) {
            Body& body = m_bodies.emplace_back();
            for (double& wave : body.waves)
                wave = 0.3 + random.unit();
            for (std::int64_t time = 0; time < length; time += random.integer(400, 3000))
                body.values[time] = random.integer(0, 40);
        }
    }

    bool hasBodies() const { return m_hasBodies; }

    /// It has an event `probe` each second, with the true time.
    std::string logOf(const Machine& machine)
    {
        std::string log;
        std::int64_t heard = 0;
        for (std::int64_t time = machine.joins; time < length; time += m_period) {
            const auto head = fmt::format(
                "@WK2 t={} m={}", machine.clockAtZero + time + std::llround(machine.drift * static_cast<double>(time)),
                machine.name);
            if (!machine.stall.contains(time))
                heard = std::max(heard, time - machine.latency - m_random.integer(0, machine.jitter));
            for (std::size_t number = 0; number < m_bodies.size(); ++number) {
                const bool isPredicted = machine.predicts && number == 0;
                log += fmt::format(
                    "{} w=p{} kind=player{}\n", head, number,
                    valuesOf(m_bodies[number], isPredicted ? time + machine.latency : heard, machine.reliableDelay));
            }
            if ((time - machine.joins) % 1000 == 0)
                log += fmt::format("{} ev=probe true={}\n", head, time);
        }
        return log;
    }

    std::int64_t length;

private:
    struct Body {
        std::array<double, 4> waves{};
        std::map<std::int64_t, std::int64_t> values;
    };

    std::string valuesOf(const Body& body, std::int64_t time, std::int64_t reliableDelay) const
    {
        const auto wave = [&](std::size_t index) {
            return 6 * std::sin(body.waves[index] * static_cast<double>(time) / 1000 + 9 * body.waves[3 - index]);
        };
        std::string text =
            m_hasBodies ? fmt::format(" body.position=({:.2f}, 0, {:.2f})", wave(0) + wave(1), wave(2) + wave(3)) : "";
        if (m_hasValues)
            text += fmt::format(
                " hp={}", std::prev(body.values.upper_bound(std::max<std::int64_t>(time - reliableDelay, 0)))->second);
        return text;
    }

    sim::Random& m_random;
    std::int64_t m_period;
    bool m_hasBodies;
    bool m_hasValues;
    std::vector<Body> m_bodies;
};

Match::Machine randomClient(sim::Random& random, const Match& match, const Match::Machine& server, bool hasOwnClock)
{
    Match::Machine client{"c1", random.integer(0, 8000), server.clockAtZero,
                          0,    random.integer(10, 150), random.integer(0, 100)};
    if (const std::int64_t start = random.integer(0, match.length); random.chance(0.3))
        client.stall = {start, start + random.integer(500, 4000)};
    client.reliableDelay = match.hasBodies() && random.chance(0.25) ? random.integer(1000, 5000) : 0;
    client.predicts = match.hasBodies() && random.chance(0.5);
    if (!hasOwnClock)
        return client;
    const std::array clocks{-client.joins + random.integer(0, 500), random.integer(2000, 600'000),
                            unixTime + random.integer(-90'000, 90'000)};
    client.clockAtZero = clocks[random.integer(0, 2)];
    client.drift = std::array{0.0, 1e-4, 0.002, 0.015}[random.integer(0, 3)] * (random.chance(0.5) ? 1 : -1);
    client.clockAtZero += std::llround(std::abs(client.drift) * static_cast<double>(client.joins));
    return client;
}

/// Returns the least and the most milliseconds by which the machine's probes are later in the recording than in truth.
TickRange probeErrors(const Recording& recording, const std::string& machine)
{
    TickRange errors;
    forEachEvent(recording, *recording.findMachine(machine), allTicks, Direction::Forward, [&](const Event& event) {
        if (const auto truth = event.values.integer("true"))
            errors = errors.united({event.tick * 1000 / 60 - *truth, event.tick * 1000 / 60 - *truth});
        return true;
    });
    return errors;
}

/// Returns what is wrong with the seed's import; empty if nothing is.
std::string faultOfSeed(std::uint64_t seed)
{
    // An aligned clock is off by the link's unknown delay. One that is left alone is off by less than it may be
    // believed.
    constexpr std::int64_t alignedWithin = 450;
    constexpr std::int64_t believedWithin = 1100;
    sim::Random random(seed, "clocks");
    Match match(random);
    const Match::Machine server{.clockAtZero = random.chance(0.3) ? unixTime : random.integer(0, 5000)};
    const bool hasOwnClock = seed % 4 != 0;
    const Match::Machine client = randomClient(random, match, server, hasOwnClock);
    Bytes file;
    const ImportResult imported = logs::importSources(
        {{"", "s", "s", storageOf(match.logOf(server))}, {"", "c", "c", storageOf(match.logOf(client))}},
        logs::headerFor({}), {}, [&file](std::size_t, const std::string&) { return sinkInto(file); }, {}, 1);
    if (!imported.notices.empty() || (!hasOwnClock && !imported.remarks.empty()))
        return imported.notices.empty() ? imported.remarks.front() : imported.notices.front();
    const Recording recording(storageOf(std::move(file)), "match");
    const TickRange errors = probeErrors(recording, "c1");
    const std::int64_t zero = probeErrors(recording, "server").first;
    const std::int64_t mostLate = imported.remarks.empty() ? believedWithin : alignedWithin;
    if (errors.first - zero >= -alignedWithin && errors.last - zero <= mostLate && recording.ticks().first < 60 * 60)
        return {};
    return fmt::format("off by {} to {} ms, with a drift of {}: {}", errors.first - zero, errors.last - zero,
                       client.drift, imported.remarks.empty() ? "not aligned" : imported.remarks.front());
}

/// Gold that rises at uneven times, as it was `lag` milliseconds ago.
std::function<QString(int)> earning(int lag, int firstGold = 0)
{
    return [=](int time) {
        return QString("w=a gold=%1").arg(firstGold + static_cast<int>(std::sqrt(std::max(time - lag, 0) / 100.0)));
    };
}

/// Puts a time of day before each record, which is 10:00:00 at the time `zero`.
QString withTimeOfDay(const QString& log, int zero)
{
    QString timed;
    for (const QString& line : log.split('\n', Qt::SkipEmptyParts))
        timed += QTime(10, 0).addMSecs(line.section(' ', 1, 1).mid(2).toInt() - zero).toString("hh:mm:ss.zzz") +
                 " SCRIPT : " + line + '\n';
    return timed;
}

int offsetIn(const QString& message)
{
    return QRegularExpression("aligned as by --offset c1=(-?\\d+)").match(message).captured(1).toInt();
}

LogCase goldGame(const QString& client)
{
    LogCase game;
    game.with("profile.toml", "replicated = ['gold']")
        .with("s.log", records("server", 0, 30'000, 100, earning(0)))
        .with("c.log", client);
    return game;
}

} // namespace

class AlignedClocksTest : public QObject {
    Q_OBJECT

private slots:
    void ownClocksAreAlignedAndACommonOneIsLeftAlone()
    {
        const QStringList ends = qEnvironmentVariable("WALKERSCOPE_SEEDS", "1-80").split('-');
        QStringList faults;
        for (std::uint64_t seed = ends.first().toULongLong(); seed <= ends.last().toULongLong(); ++seed) {
            if (const std::string fault = faultOfSeed(seed); !fault.empty())
                faults << QString("seed %1: %2").arg(seed).arg(fault.c_str());
        }
        QVERIFY2(faults.empty(), qPrintable(QString::number(faults.size()) + " failed:\n" + faults.join('\n')));
    }

    void whatWasAppliedIsSaidAndAnOffsetOverridesIt()
    {
        const LogCase game = goldGame(records("c1", 62'000, 90'000, 100, earning(60'050)));
        const Outcome imported = game.import();
        QCOMPARE(imported.status, 0);
        QVERIFY2(std::abs(offsetIn(imported.err) + 60'000) <= 100, qPrintable(imported.err));
        QCONTAINS(imported.err, "to within about");
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 0);
        const QJsonObject aligned = game.space.run({"export", "x.wrec", "--events"}).rows().at(0);
        QCOMPARE(aligned["offset"], offsetIn(imported.err));
        QCOMPARE(aligned["log.line"], 1);

        QCOMPARE(game.import({"--offset", "c1=-60000"}).err, "");
        QCOMPARE(game.space.run({"export", "x.wrec", "--events"}).rows().size(), 0);
    }

    void aFaultIsStillFoundUnderAnOwnClock()
    {
        const LogCase game = goldGame(records("c1", 62'000, 78'000, 100, earning(60'050)) +
                                      records("c1", 78'100, 90'000, 100, always("w=a gold=999")));
        QCONTAINS(game.importAndCheck().join(','), "desync c1 10");
    }

    void whatTheEvidenceDoesNotSettleIsNotCompared_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("client");
        const auto blinking = [](int lag) {
            return [lag](int time) { return QString("w=a gold=%1").arg((time - lag) / 4000 % 3); };
        };
        QTest::newRow("a cycle") << records("server", 0, 90'000, 100, blinking(0))
                                 << records("c1", 30'000, 70'000, 100, blinking(6000));
        QTest::newRow("nothing shared") << records("server", 0, 30'000, 500, always("w=a gold=1"))
                                        << records("c1", 60'000, 90'000, 500, always("w=a gold=2"));
        QTest::newRow("a Unix time") << records("server", 0, 30'000, 500, always("w=a gold=1"))
                                     << "@WK1 t=1798899533000 m=c1 w=a gold=2\n@WK1 t=1798899553000 w=a gold=2\n";
    }

    void whatTheEvidenceDoesNotSettleIsNotCompared()
    {
        QFETCH(QString, server);
        QFETCH(QString, client);
        LogCase game = goldGame(client);
        QCONTAINS(game.with("s.log", server).import().err, "the clock of c1 cannot be aligned");
        const Outcome checked = game.space.run({"check", "x.wrec"});
        QCOMPARE(checked.status, 3);
        QCONTAINS(checked.err, "could not be aligned");
    }

    void aClockThatProvesNothingIsNotBelievedAmongOwnClocks()
    {
        LogCase game = goldGame(records("c1", 62'000, 90'000, 100, earning(60'050)));
        game.with("d.log", records("c2", 0, 4000, 100, always("w=a gold=17")));
        QCONTAINS(game.import().err, "the clock of c2 cannot be aligned");
        QVERIFY(game.json({"check", "x.wrec"})["findings"].toArray().isEmpty());
    }

    void theTimeOfDayAlignsWhereValuesCannot()
    {
        LogCase game = goldGame(withTimeOfDay(records("c1", 0, 10'000, 500, always("w=a gold=2")), -20'000));
        game.with("s.log",
                  withTimeOfDay(records("server", 0, 30'000, 500,
                                        [](int time) { return QString("w=a gold=%1").arg(time < 15'000 ? 1 : 2); }),
                                0));
        QCOMPARE(offsetIn(game.import().err), 20'000);
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 0);
    }

    void causesInBothDirectionsGiveTheMiddle()
    {
        LogCase game;
        QString server = "@WK1 t=0 m=server w=a x=1\n";
        QString client = "@WK1 t=40000 m=c1 w=a x=1\n";
        for (int id = 1; id <= 3; ++id) {
            client += QString("@WK1 t=%1 ev=asked id=%2\n@WK1 t=%3 ev=told cause=server:%2\n")
                          .arg(40'000 + id * id * 1000)
                          .arg(id)
                          .arg(40'300 + id * id * 1000);
            server += QString("@WK1 t=%1 ev=answered id=%2 cause=c1:%2\n").arg(150 + id * id * 1000).arg(id);
        }
        QCOMPARE(offsetIn(game.with("s.log", server).with("c.log", client).import().err), -40'000);
    }

    void aClientThatOutlivesAServerIsAlignedWithEachMission()
    {
        LogCase game = goldGame(records("c1", 5000, 35'000, 100, earning(5050)) +
                                records("c1", 38'000, 68'000, 100, earning(38'050, 100)));
        game.with("s.log",
                  records("server", 0, 30'000, 100, earning(0)) + records("server", 0, 30'000, 100, earning(0, 100)));
        const Outcome imported = game.import();
        QVERIFY2(imported.status == 0 && imported.err.count("aligned as by") == 2, qPrintable(imported.err));
        for (const char* file : {"x.wrec", "x-2.wrec"})
            QCOMPARE(game.space.run({"check", file, "--require", "desync"}).status, 0);
    }

    void oneFieldThatRunsAheadIsNoWrongClock()
    {
        const auto ammo = [](int wrongFrom) {
            return [=](int time) { return QString("w=a ammo=%1").arg(90 - time / 6000 - (time >= wrongFrom ? 1 : 0)); };
        };
        LogCase game;
        game.with("profile.toml", ammoIsReplicated).with("s.log", records("server", 0, 60'000, 250, ammo(INT_MAX)));
        QCOMPARE(game.with("c.log", records("c1", 0, 60'000, 250, ammo(24'000))).import().err, "");
        QCONTAINS(game.findings().join(','), "desync c1 1440");
    }

    void aClockThatIsBehindIsNamedWithItsOffset()
    {
        LogCase game("clock-behind");
        const Outcome imported = game.import();
        const int offset = QRegularExpression("--offset c2=(\\d+)").match(imported.err).captured(1).toInt();
        QVERIFY2(offset > 2300 && offset < 2700, qPrintable(imported.err));
        QCOMPARE(game.space.run({"check", "x.wrec", "--ignore", "jump-kind"}).status, 0);
        game.import({"--offset", "c2=0"});
        const Outcome checked = game.space.run({"check", "x.wrec", "--ignore", "jump-kind"});
        QCOMPARE(checked.status, 3);
        QCONTAINS(checked.err, "--offset c2=");
        QVERIFY(!game.space.run({"check", "x.wrec"}).out.contains("per-value"));

        QCOMPARE(game.import({"--offset", QString("c2=%1").arg(offset)}).err, "");
        QCOMPARE(game.space.run({"check", "x.wrec", "--ignore", "jump-kind", "--require", "desync,body-drift"}).status,
                 0);
        QCONTAINS(game.import({"--offset", "c2=-3000"}).err, "--offset c2=24");
    }

    void aClockFarBehindIsToldFromPositionsAlone()
    {
        LogCase game;
        game.with("s.log", records("server", 0, 60'000, 250, walking(0)))
            .with("c.log", records("c1", 0, 40'000, 250, walking(-15'000)));
        QCONTAINS(game.import().err, "--offset c1=15000");
        QCOMPARE(game.findings(), QStringList());
    }

    void aClockThatIsAheadShowsInCauses()
    {
        LogCase game;
        game.with("profile.toml", ammoIsReplicated);
        const auto ammo = [](int lag) {
            return [lag](int time) { return QString("w=a ammo=%1").arg(time < 12'000 + lag ? 9 : 8); };
        };
        game.with("s.log", records("server", 0, 11'500, 500, ammo(0)) + "@WK1 t=12000 w=a ev=shot id=1 cause=c1:1\n" +
                               records("server", 12'000, 30'000, 500, ammo(0)));
        game.with("c.log", records("c1", 6000, 17'500, 500, ammo(6000)) + "@WK1 t=17950 w=a ev=trigger id=1\n" +
                               records("c1", 18'000, 30'000, 500, ammo(6000)));
        QCONTAINS(game.import().err, "--offset c1=-5975");
        QCOMPARE(game.findings(), QStringList());
        QCONTAINS(game.import({"--offset", "c1=0"}).err, "--offset c1=-5950");
        QCOMPARE(game.findings(), QStringList());
    }

    void aSnapshotFromTheFutureIsAWrongClock()
    {
        LogCase game;
        game.with("s.log", records("server", 0, 20'000, 500, always("w=a x=1")));
        game.with("c.log", records("c1", 0, 15'000, 500, [](int time) {
                      return QString("w=a net.snapshotTick=%1").arg((time + 2000) * 60 / 1000);
                  }));
        QCONTAINS(game.import().err, "--offset c1=2000");
    }

    void unixTimesCountFromTheStart()
    {
        LogCase game;
        QCOMPARE(
            game.with("s.log", "@WK1 t=1798899533000 m=server w=a x=1\n@WK1 t=1798899534000 w=a x=2\n").import().err,
            "");
        QCOMPARE(game.space.run({"export", "x.wrec"}).rows().last()["tick"], 60);
        QCOMPARE(game.json({"info", "x.wrec"})["startedAt"].toInteger(), unixTime);
    }
};

WALKERSCOPE_TEST(AlignedClocksTest)

} // namespace walkerscope::test::alignedClocksTest

#include "AlignedClocksTest.moc"
