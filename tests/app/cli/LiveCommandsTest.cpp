// serve and record as processes that are killed, frozen and restarted.

#include "app/runs/Runs.h"
#include "protocol/transport/Publisher.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/capture/LiveCapture.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QTest>

#include <random>

namespace walkerscope::test::liveCommandsTest {

using namespace std::chrono_literals;

namespace {

std::unique_ptr<Recording> opened(const TestFolder& folder, const QString& name)
{
    return openDocument(folder.path(name).toStdString(), Recording::Validation::WholeFile).recording;
}

bool reaches(const TestFolder& folder, const QString& name, Tick tick)
{
    return eventually([&] {
        QTest::qSleep(10);
        return QFileInfo(folder.path(name)).size() > 0 && errorOf([&] { opened(folder, name); }).isEmpty() &&
               opened(folder, name)->ticks().last >= tick;
    });
}

/// Returns whether every frame outside the recording's stated gaps, up to its last tick, equals the reference's.
bool agrees(const Recording& recording, const Recording& reference)
{
    std::vector<Frame> expected = framesOf(reference, {0, recording.ticks().last});
    std::erase_if(expected, [&](const Frame& frame) {
        const auto machine = recording.findMachine(frame.machine);
        return !machine || recording.hasGap(*machine, {frame.tick, frame.tick});
    });
    // Clients are listed as they first appear, which a loss can change.
    std::vector<Frame> found = framesOf(recording);
    for (auto* frames : {&expected, &found})
        std::ranges::sort(*frames, {}, [](const Frame& frame) { return std::tie(frame.tick, frame.machine); });
    return found == expected;
}

/// Publishes the reference by the clock, and kills a recorder at each moment, in milliseconds.
/// Returns the moments at which more than the last two seconds were lost; `faults` gets all else that is wrong.
std::vector<int> killRecorders(const Recording& reference, int ticksPerSecond, const std::vector<int>& moments,
                               QStringList& faults)
{
    const TestFolder folder;
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(reference.wholeHeader());
    std::vector<std::unique_ptr<QProcess>> recorders;
    recorders.reserve(moments.size());
    for (std::size_t i = 0; i < moments.size(); ++i)
        recorders.push_back(folder.start({"record", publisher.address().c_str(), "-o", QString::number(i)}));
    for (std::size_t i = 0; i < moments.size(); ++i)
        reaches(folder, QString::number(i), -1);

    QElapsedTimer clock;
    clock.start();
    std::vector<qint64> publishedAt;
    std::vector<qint64> killedAt;
    for (; killedAt.size() < moments.size(); QTest::qSleep(1)) {
        while (std::ssize(publishedAt) * 1000 <= clock.elapsed() * ticksPerSecond) {
            for (const Frame& frame : framesOf(reference, {std::ssize(publishedAt), std::ssize(publishedAt)}))
                publisher.publish(frame);
            publishedAt.push_back(clock.elapsed());
        }
        if (clock.elapsed() >= moments[killedAt.size()]) {
            recorders[killedAt.size()]->kill();
            killedAt.push_back(clock.elapsed());
        }
    }

    std::vector<int> late;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        finish(*recorders[i]);
        const auto recording = opened(folder, QString::number(i));
        if (recording->complete() || !agrees(*recording, reference))
            faults << QString("killed at %1 ms").arg(moments[i]);
        const Tick due = std::ranges::upper_bound(publishedAt, killedAt[i] - 2000) - publishedAt.begin();
        if (framesOf(*recording, {0, due - 1}) != framesOf(reference, {0, due - 1}))
            late.push_back(moments[i]);
    }
    return late;
}

} // namespace

class LiveCommandsTest : public QObject {
    Q_OBJECT

    static constexpr Tick lastTick = 1500;
    const QStringList m_tour{"tour", "--set", "duration=25"};
    std::unique_ptr<Recording> m_reference = simulateInMemory(*loadScenario(findScenario("tour"), {"duration=25"}));

private slots:
    void servedAndRecordedExportsWhatARunDoes()
    {
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--speed", "1000"});
        QCOMPARE(folder.run({"record", address, "-o", "served.wrec"}).status, 0);
        QCOMPARE(folder.run(QStringList{"run", "-o", "direct.wrec"} + m_tour).status, 0);
        for (const char* rows : {"--format=csv", "--events", "--links"}) {
            const QByteArray direct = folder.run({"export", "direct.wrec", rows}).out;
            QVERIFY(direct.count('\n') > 50);
            QVERIFY2(folder.run({"export", "served.wrec", rows}).out == direct, rows);
        }

        // The server stays up after the last tick.
        QCOMPARE(folder.run({"record", address, "-o", "late.wrec", "--ticks", "100"}).status, 0);
        QVERIFY(framesOf(*opened(folder, "late.wrec")) == framesOf(*m_reference, {0, 99}));
#ifndef _WIN32
        server->terminate();
        QCOMPARE(finish(*server).status, 0);
#endif
    }

    void aKilledRecorderLosesTwoSecondsAtMost_data()
    {
        QTest::addColumn<int>("ticksPerSecond");
        QTest::newRow("chunks fill") << 120;
        QTest::newRow("chunks grow old") << 20;
    }

    void aKilledRecorderLosesTwoSecondsAtMost()
    {
        QFETCH(int, ticksPerSecond);
        std::mt19937 random(ticksPerSecond);
        std::vector<int> moments(25);
        std::ranges::generate(moments, [&] { return static_cast<int>(random() % 5000); });
        std::ranges::sort(moments);
        // A loaded machine can hold a recorder up, so a moment that lost too much is tried again among fewer.
        // A fault of ours loses too much every time.
        QStringList faults;
        for (int attempt = 0; attempt < 4 && !moments.empty(); ++attempt)
            moments = killRecorders(*m_reference, ticksPerSecond, moments, faults);
        QCOMPARE(faults, QStringList());
        QCOMPARE(moments.size(), 0);
    }

    void aFrozenRecorderStallsNothingAndCatchesUp()
    {
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--speed", "5"});
        const auto recorder = folder.start({"record", address, "-o", "frozen.wrec"});
        QVERIFY(reaches(folder, "frozen.wrec", 0));
        sendSignal(*recorder, Signal::Stop);
        QCOMPARE(folder.run({"record", address, "-o", "other.wrec"}).status, 0); // Five seconds, to the run's end.
        sendSignal(*recorder, Signal::Continue);
        QCOMPARE(finish(*recorder).status, 0);
        QVERIFY(framesOf(*opened(folder, "frozen.wrec")) == framesOf(*m_reference));
    }

    void pastTheBacklogTheGapIsStated()
    {
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--speed", "1000", "--backlog", "1"});
        folder.run({"record", address, "-o", "first.wrec"}); // Waits for the run's end.
        const Outcome outcome = folder.run({"record", address, "-o", "late.wrec"});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.err.contains("late.wrec: ticks 0 to"));
        for (const char* name : {"first.wrec", "late.wrec"}) {
            QCOMPARE(opened(folder, name)->ticks().last, lastTick);
            QVERIFY2(agrees(*opened(folder, name), *m_reference), name);
        }
    }

    void aRestartedPublisherIsANewRunAndTheFirstIsKept()
    {
        const TestFolder folder;
        const auto [first, address] = folder.serve({"tour", "--set", "duration=3600", "--speed", "5"});
        const auto recorder = folder.start({"record", address, "-o", "run.wrec"});
        QVERIFY(reaches(folder, "run.wrec", 500));
        first->kill();
        finish(*first);
        const auto second = folder.serve(m_tour + QStringList{"--speed", "1000", "--bind", address});
        QVERIFY(finish(*recorder).err.contains("recording it to run-2.wrec"));
        const auto kept = opened(folder, "run.wrec");
        QVERIFY(kept->index().finished && framesOf(*kept, {0, 499}) == framesOf(*m_reference, {0, 499}));
        QVERIFY(framesOf(*opened(folder, "run-2.wrec")) == framesOf(*m_reference));
    }

    void aFrozenPublisherIsStaleAndThenResumes()
    {
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--speed", "2"});
        Capture capture(publisherFeed({address.toStdString()}),
                        [&](const Header&) { return folder.path("run.wrec").toStdString(); });
        QVERIFY(eventually([&] { return capture.poll(10ms); }));
        sendSignal(*server, Signal::Stop);
        while (capture.poll(100ms)) {
        }
        QTest::qSleep(1900);
        QCOMPARE(capture.state(), LinkState::Stale);
        QTest::qSleep(1500); // Long enough for the subscriber to start a new connection.
        capture.poll(0ms);

        sendSignal(*server, Signal::Continue);
        QVERIFY(eventually([&] { return capture.poll(10ms) && capture.feed().send({Control::Command::Speed, 1000}); }));
        QVERIFY(eventually([&] {
            capture.poll(10ms);
            return capture.done();
        }));
        capture.finish();
        QVERIFY(framesOf(*opened(folder, "run.wrec")) == framesOf(*m_reference));
    }

    void recordNamesOnlyThePublisherThatIsSilent()
    {
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour);
        const Publisher silent({"tcp://127.0.0.1:*"});
        const auto recorder = folder.start({"record", address, silent.address().c_str(), "-o", "run.wrec"});
        QString said;
        QVERIFY(eventually([&] {
            recorder->waitForFinished(10);
            said += recorder->readAllStandardError();
            return said.contains(QString("no data from %1;").arg(silent.address().c_str()));
        }));
    }

    void closingWaitsForNoStoppedPeer()
    {
        SKIP_ON_WINDOWS("Ctrl+C for one process");
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--paused"});
        const auto recorder = folder.start({"record", address, "-o", "command.wrec"});
        {
            LiveCapture capture(
                publisherFeed({address.toStdString()}),
                [&](const Header&) { return folder.path("window.wrec").toStdString(); }, [] {});
            QVERIFY(reaches(folder, "command.wrec", 0) && reaches(folder, "window.wrec", 0));
            sendSignal(*server, Signal::Stop);
            for (int i = 0; i < 100; ++i) // More than the sockets' buffers take.
                capture.send({.command = Control::Command::Restart, .scenario = std::string(200'000, '#')});
            QTest::qSleep(100);
        }
        sendSignal(*recorder, Signal::Interrupt);
        QCOMPARE(finish(*recorder).status, 0);
        QVERIFY(opened(folder, "command.wrec")->complete() && opened(folder, "window.wrec")->complete());
    }

    void stoppingTheServerFinishesTheRecording()
    {
        SKIP_ON_WINDOWS("Ctrl+C for one process");
        const TestFolder folder;
        const auto [server, address] = folder.serve(m_tour);
        const auto recorder = folder.start({"record", address, "-o", "run.wrec"});
        QVERIFY(reaches(folder, "run.wrec", 0));
        sendSignal(*server, Signal::Interrupt);
        QCOMPARE(finish(*server).status, 0);
        QCOMPARE(finish(*recorder).status, 0);
        QVERIFY(opened(folder, "run.wrec")->complete() && agrees(*opened(folder, "run.wrec"), *m_reference));
    }

    void aFullDiskEndsRecordWithAnError()
    {
        SKIP_ON_WINDOWS("a limit on a file's size");
        TestFolder folder;
        const auto [server, address] = folder.serve(m_tour + QStringList{"--speed", "1000"});
        folder.capFileSize(100'000);
        const Outcome outcome = folder.run({"record", address, "-o", "run.wrec"});
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.err.endsWith("cannot write run.wrec: File too large\n"));
        QVERIFY(opened(folder, "run.wrec")->ticks().last > 60 && agrees(*opened(folder, "run.wrec"), *m_reference));
    }

    void serveRefusesARemoteAddressBeforeBinding()
    {
        // No interface has this name, so not even a failure of the guard could bind it.
        const TestFolder folder;
        const Outcome unasked = folder.run({"serve", "tour", "--bind", "no-such-interface:*"});
        QVERIFY(unasked.status == 2 && unasked.err.contains("pass --allow-remote"));
        const Outcome paused =
            folder.run({"serve", "tour", "--bind", "no-such-interface:*", "--allow-remote", "--paused"});
        QVERIFY(paused.status == 2 && paused.err.contains("read-only"));
    }
};

WALKERSCOPE_TEST(LiveCommandsTest)

} // namespace walkerscope::test::liveCommandsTest

#include "LiveCommandsTest.moc"
