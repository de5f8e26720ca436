// serve and record as processes that are killed, frozen and restarted.

#include "app/runs/Runs.h"
#include "protocol/transport/Publisher.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/capture/LiveCapture.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestClock.h"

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

/// Returns whether the file has all of the reference's frames before tick `end`.
bool hasFramesBefore(const TestFolder& folder, const QString& name, const Recording& reference, Tick end)
{
    return framesOf(*opened(folder, name), {0, end - 1}) == framesOf(reference, {0, end - 1});
}

/// Publishes the reference in real time, and kills a recorder at each moment, in milliseconds. Returns what is wrong
/// with their files. A busy computer can hold a recorder up, so each kill waits until the frames that are over two
/// seconds old have arrived. CaptureTest checks that a recorder writes them in time.
QStringList killRecorders(const Recording& reference, int ticksPerSecond, const std::vector<int>& moments)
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
    std::vector<Tick> dueAtKill;
    for (; dueAtKill.size() < moments.size(); QTest::qSleep(1)) {
        const qint64 until = std::min<qint64>(clock.elapsed(), moments[dueAtKill.size()]);
        while (std::ssize(publishedAt) * 1000 <= until * ticksPerSecond) {
            for (const Frame& frame : framesOf(reference, {std::ssize(publishedAt), std::ssize(publishedAt)}))
                publisher.publish(frame);
            publishedAt.push_back(clock.elapsed());
        }
        if (const std::size_t next = dueAtKill.size(); clock.elapsed() >= moments[next]) {
            const Tick due = std::ranges::upper_bound(publishedAt, moments[next] - 2000) - publishedAt.begin();
            eventually([&] {
                bool isWritten = false;
                errorOf([&] { isWritten = hasFramesBefore(folder, QString::number(next), reference, due); });
                return isWritten;
            });
            recorders[next]->kill();
            dueAtKill.push_back(due);
        }
    }

    QStringList faults;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        finish(*recorders[i]);
        const auto recording = opened(folder, QString::number(i));
        if (recording->complete() || !agrees(*recording, reference))
            faults << QString("killed at %1 ms, it differs").arg(moments[i]);
        if (!hasFramesBefore(folder, QString::number(i), reference, dueAtKill[i]))
            faults << QString("killed at %1 ms, it lacks frames").arg(moments[i]);
    }
    return faults;
}

/// Passes everything on to another feed, and counts the commands that are sent through it.
class CountingFeed : public Feed {
public:
    CountingFeed(std::unique_ptr<Feed> feed, std::atomic<int>& commands) : m_feed(std::move(feed)), m_commands(commands)
    {
    }

    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds timeout) override
    {
        return m_feed->receive(timeout);
    }
    std::vector<LinkState> states() const override { return m_feed->states(); }
    std::vector<std::string> names() const override { return m_feed->names(); }
    bool isPublisher(std::size_t origin) const override { return m_feed->isPublisher(origin); }
    bool send(const Control& control) override
    {
        const bool sent = m_feed->send(control);
        ++m_commands;
        return sent;
    }

private:
    std::unique_ptr<Feed> m_feed;
    std::atomic<int>& m_commands;
};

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
            QCOMPARE_GT(direct.count('\n'), 50);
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
        QCOMPARE(killRecorders(*m_reference, ticksPerSecond, moments), QStringList());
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
        TestClock clock;
        Capture capture(publisherFeed({address.toStdString()}, clock.network()),
                        [&](const Header&) { return folder.path("run.wrec").toStdString(); });
        const auto poll = [&] {
            clock.advance(10ms);
            return capture.poll(10ms);
        };
        QVERIFY(eventually(poll));
        sendSignal(*server, Signal::Stop);
        while (capture.poll(100ms)) {
        }
        clock.advance(1900ms);
        QCOMPARE(capture.state(), LinkState::Stale);
        clock.advance(1500ms); // Long enough for the subscriber to start a new connection.
        capture.poll(0ms);

        sendSignal(*server, Signal::Continue);
        QVERIFY(eventually([&] { return poll() && capture.feed().send({Control::Command::Speed, 1000}); }));
        QVERIFY(eventually([&] {
            poll();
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
            std::atomic<int> commands = 0;
            LiveCapture capture(
                std::make_unique<CountingFeed>(publisherFeed({address.toStdString()}), commands),
                [&](const Header&) { return folder.path("window.wrec").toStdString(); }, [] {});
            QVERIFY(reaches(folder, "command.wrec", 0) && reaches(folder, "window.wrec", 0));
            sendSignal(*server, Signal::Stop);
            for (int i = 0; i < 100; ++i) // More than the sockets' buffers take.
                capture.send({.command = Control::Command::Restart, .scenario = std::string(200'000, '#')});
            QVERIFY(eventually([&] { return commands == 100; }));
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
        QCOMPARE_GT(opened(folder, "run.wrec")->ticks().last, 60);
        QVERIFY(agrees(*opened(folder, "run.wrec"), *m_reference));
    }

    void serveRefusesARemoteAddressBeforeBinding()
    {
        // No interface has this name, so not even a failure of the guard could bind it.
        const TestFolder folder;
        const Outcome unasked = folder.run({"serve", "tour", "--bind", "no-such-interface:*"});
        QCOMPARE(unasked.status, 2);
        QVERIFY(unasked.err.contains("pass --allow-remote"));
        const Outcome paused =
            folder.run({"serve", "tour", "--bind", "no-such-interface:*", "--allow-remote", "--paused"});
        QCOMPARE(paused.status, 2);
        QVERIFY(paused.err.contains("read-only"));
    }
};

WALKERSCOPE_TEST(LiveCommandsTest)

} // namespace walkerscope::test::liveCommandsTest

#include "LiveCommandsTest.moc"
